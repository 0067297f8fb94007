#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "star/fabric/fabric_config.h"
#include "star/fabric/port_map.h"
#include "star/support/timer_wheel.h"

namespace star {

/// What sends and receives at the nodes, on some of the VCs: traffic, or the NICs' packets.
class Endpoint {
 public:
  virtual ~Endpoint() = default;

  /// Whether the lane has a message to send by clock `now`. If it will have one later, the
  /// endpoint calls NodeLanes::wake() for then.
  virtual bool waiting(Lane lane, Cycle now) const = 0;

  /// Gives the lane's next message for a VC that can send now, if it has one.
  /// Its context must be valid, and name that VC.
  virtual bool take(Lane lane, unsigned vc, Cycle now, Package& package) = 0;

  /// Says whether the message's credit goes back now; if not, NodePorts::release() returns it.
  virtual bool receive(Lane lane, const Package& package, Cycle now) = 0;

  /// Whether it matters which of two lanes comes first within a clock. If so, messages are taken,
  /// and those that end a packet are received, in the order of the lanes. The order in which the
  /// fabric happens to visit them would depend on its shortcuts, and on what runs as RTL.
  virtual bool minds_order() const { return true; }
};

/// The nodes' channels as an Endpoint sees them, at either level.
class NodeLanes {
 public:
  /// A partition has lanes only for the nodes of its share.
  const Share& share() const { return share_; }
  unsigned nodes() const { return nodes_; }

  Lane lane(NodeId node, unsigned channel) const {
    return channel * nodes_ + share_.nodes_below(node);
  }
  NodeId node(Lane lane) const { return share_.node_at(lane % nodes_); }
  unsigned channel(Lane lane) const { return lane / nodes_; }

  /// Gives an endpoint some VCs, on every lane. It must outlive the run.
  void attach(Endpoint& endpoint, unsigned first_vc, unsigned vcs);

  /// The lane has a message from clock `at`, which is still to come.
  void wake(Lane lane, Cycle at) { timers_.arm(at, lane); }

 protected:
  NodeLanes(const PortMap& map, const FabricConfig& config)
      : share_(map.share()), nodes_(map.nodes()), vcs_(config.endpoint_vcs()) {}

  const Share share_;
  const unsigned nodes_;
  const unsigned vcs_;
  std::array<Endpoint*, kMaxVcs> owners_{};
  std::vector<Endpoint*> endpoints_;
  std::uint32_t ordered_vcs_ = 0;  ///< A bit for each whose endpoint minds the order.
  TimerWheel timers_;
};

}  // namespace star
