#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory>
#include <vector>

#include "star/fabric/fabric_config.h"
#include "star/packet/worm.h"

namespace star {

/// What the links of one kind do to a worm.
struct LinkPace {
  LinkPace(const LinkConfig& link, unsigned buffer);

  Time message;      ///< From one to the next.
  Time hop;          ///< From a grant to the next router's.
  Time credit;       ///< From that one until the credit can be spent again.
  Time starved = 0;  ///< After each buffer's worth of messages, if that is less than a round trip.
  std::uint32_t credits;
};

/// One direction of a bundle.
struct OneWay {
  static constexpr std::uint32_t kUnconnected = ~std::uint32_t{0};

  std::unique_ptr<std::array<BusyChannel*, kMaxDataChannels>> channels;  ///< Null until used.
  const LinkPace* pace = nullptr;
  const RoutingTable* table = nullptr;     ///< Of the router that it leads to; null for a node.
  std::uint32_t direction = kUnconnected;  ///< Its place in Topology::directions.
  std::uint32_t to = 0;                    ///< That node, or the link out of that router's port 0.
  std::uint16_t input = 0;                 ///< That router's port,
  std::uint16_t ports = 0;                 ///< and how many it has.
  std::uint16_t closed_vcs = 0;            ///< A bit for each on which that node takes nothing.
};

/// One VC of a channel: the sender's side, and the buffer at the far end.
struct VcState {
  Chain<Worm, &Worm::next_waiting> waiting;  ///< For credits.
  Chain<Worm, &Worm::behind> buffer;         ///< From when they are sent.
  Time free_at = 0;                          ///< When the last that was sent has gone.
  Time drained_at = 0;                       ///< When the last to leave the buffer has left.
  std::uint32_t in_use = 0;                  ///< Credits. A long worm overdraws them.
  std::uint32_t unread = 0;                  ///< Those of them that are not on their way back.
  std::uint32_t last_messages = 0;           ///< Of the last that was sent.

  // Of the last that had several packets
  Sharing* sharing = nullptr;
  Time shared_until = 0;  ///< When it would have gone, had it taken turns.
  Time flight = 0;        ///< Up to here.
};

/// A channel, for as long as it is in use.
struct BusyChannel {
  OneWay* link = nullptr;
  std::vector<VcState> vcs;
  Time wire_free_at = 0;
  Time matters_until = 0;   ///< The latest of its times.
  std::uint32_t users = 0;  ///< Worms, and credits on their way back.
  std::uint8_t number = 0;
  bool has_parked = false;  ///< An endpoint at its node waits for its credits.
};

/// The links of a fabric, numbered by the ports that they leave: first the routers', then the
/// nodes'. The state of a channel that has fallen idle goes to the next that needs one.
class LinkTable {
 public:
  /// The settings must outlive it.
  explicit LinkTable(const FabricConfig& config);

  std::uint32_t router_ports() const { return router_ports_; }
  std::uint32_t number(const BundlePort& port) const {
    return port.is_node() ? router_ports_ + port.instance : first_ports_[port.instance] + port.port;
  }

  OneWay& operator[](std::uint32_t number) { return links_[number]; }
  OneWay& from_node(NodeId node) { return links_[router_ports_ + node]; }
  NodeId node_of(const OneWay& link) const { return &link - &links_[router_ports_]; }

  /// Null for a node that has no link.
  OneWay* to_node(NodeId node) const { return to_nodes_[node]; }

  /// Null for one that is idle.
  static BusyChannel* find(const OneWay& link, unsigned channel) {
    return link.channels ? (*link.channels)[channel] : nullptr;
  }

  /// Counts one more user.
  BusyChannel& use(OneWay& link, unsigned channel, Time now) {
    BusyChannel* found = find(link, channel);
    if (found == nullptr) found = &assign(link, channel, now);
    ++found->users;
    return *found;
  }

  /// Some may have fallen idle.
  const std::deque<BusyChannel>& busy() const { return busy_; }
  std::deque<BusyChannel>& busy() { return busy_; }

 private:
  BusyChannel& assign(OneWay& link, unsigned channel, Time now);
  BusyChannel& find_idle(Time now);

  const unsigned vcs_;
  std::uint32_t router_ports_ = 0;
  std::vector<std::uint32_t> first_ports_;  ///< By router.
  std::vector<LinkPace> paces_;
  std::vector<OneWay> links_;
  std::vector<OneWay*> to_nodes_;
  std::deque<BusyChannel> busy_;
  std::size_t searched_ = 0;  ///< Where the search for an idle one goes on.
};

}  // namespace star
