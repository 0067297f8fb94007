#pragma once

#include <vector>

#include "star/fabric/node_lanes.h"
#include "star/packet/worm.h"

namespace star {

class PacketFabric;

/// Lets Endpoints, which deal in messages, use the data channels of a PacketFabric. Each packet's
/// messages are taken together, and received together. Their credits go back at once.
class MessagePorts final : public NodeLanes, private Shipper {
 public:
  MessagePorts(PacketFabric& fabric, const FabricConfig& config, const PortMap& ports);

  Cycle next_wake() const { return timers_.next_due(); }

  /// For the clock of next_wake().
  void inject(Cycle now);

  /// Credits have come back to a lane that had run out.
  void resume(NodeId node, unsigned channel, Cycle now);

 private:
  struct Bundle : Worm {
    std::vector<Package> packages;
  };
  struct Turn {
    Cycle next = 0;  ///< A lane starts at most one packet in a clock.
    std::uint8_t last_vc = 0;
  };

  void visit(Lane lane, Cycle now);
  bool start_packet(Lane lane, unsigned vc, Cycle now);

  void leaves(Worm& /*worm*/, Time /*start*/, Time /*end*/) override {}
  void spoil(Worm& worm, unsigned message, const Package& bits) override;
  void arrives(Worm& worm, NodeId node) override;
  void lose(Worm& worm) override;

  PacketFabric& fabric_;
  const ContextLayout layout_;
  const Lane lanes_;
  std::vector<Turn> turns_;  ///< Empty until an endpoint sends.
  std::vector<Lane> due_;
  Pool<Bundle> bundles_;
  Cycle injected_ = kNever;  ///< The latest clock.
};

}  // namespace star
