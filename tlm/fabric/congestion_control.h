#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include "star/fabric/fabric.h"
#include "star/support/ring.h"

namespace star {

struct CongestionConfig {
  static constexpr double kLeastTarget = 0.1;
  static constexpr double kMostTarget = 0.95;
  static constexpr Cycle kLeastInterval = 16;
  static constexpr Cycle kMostInterval = 1'000'000;

  double target = 0.8;   ///< The part of a node's channel that several sources may fill.
  Cycle interval = 256;  ///< The shortest time over which that is measured.
};

/// Finds the sources of an incast, and paces what each sends to that node alone.
///
/// Each channel of a node measures what arrives, and from how many sources. Above the target it
/// gives each a share by its class's weight, and raises the share again while some leave theirs
/// unused. A source learns its share from a notice, a message on a VC of their own, which holds for
/// a limited time.
class CongestionControl : public Endpoint {
 public:
  /// Throws std::invalid_argument for a bad setting.
  CongestionControl(const CongestionConfig& config, Fabric& fabric, unsigned vc);

  /// Whether a packet may start now. If so it is charged, and if not the lane is woken in time.
  bool admit(Lane lane, NodeId destination, unsigned messages, Cycle now);

  /// Messages have arrived, of a packet of up to `packet` messages.
  void count(Lane lane, unsigned vc, NodeId source, unsigned messages, unsigned packet, Cycle now);

  std::uint64_t notices() const { return notices_; }

  /// The nodes that have been paced, in rising order.
  std::vector<NodeId> throttled() const;

  bool waiting(Lane lane, Cycle now) const override;
  bool take(Lane lane, unsigned vc, Cycle now, Package& package) override;
  bool receive(Lane lane, const Package& package, Cycle now) override;
  bool minds_order() const override { return false; }

 private:
  /// From a lane to one destination.
  struct Pace {
    double gap = 0;  ///< Clocks for each message.
    double next = 0;
    Cycle until = 0;
    Cycle woken_for = 0;
  };
  struct Source {
    Cycle heard_in = 0;  ///< The start of that epoch.
    unsigned weight = 1;
    double told = 0;
    Cycle tell_again = 0;
  };
  struct Notice {
    NodeId to;
    float gap;
    std::uint32_t lease;
  };
  struct Side {
    std::unordered_map<NodeId, Pace> paces;
    std::unordered_map<NodeId, Source> sources;
    Ring<Notice> notices;
    Cycle epoch = 0;
    std::uint64_t arrived = 0;
    unsigned longest_packet = 1;
    double share = 0;  ///< Messages a clock, for each unit of weight; zero for no limit.
  };

  Cycle epoch_length(const Side& side) const;
  void end_epoch(Side& side, double capacity, Cycle now) const;

  const CongestionConfig config_;
  NodePorts& ports_;
  std::vector<double> capacities_;  ///< Of each node's channels, in messages a clock.
  const ContextLayout layout_;
  std::vector<unsigned> weights_ = std::vector<unsigned>(kMaxVcs, 1);  ///< Of each VC's class.
  std::vector<Side> sides_;  ///< By lane, for the data channels.
  std::vector<bool> throttled_;
  std::uint64_t notices_ = 0;
};

}  // namespace star
