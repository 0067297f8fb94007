#pragma once

#include <initializer_list>
#include <stdexcept>
#include <string>

#include "star/fabric/fabric.h"

#include "platform/traffic/traffic.h"

namespace star {

constexpr double kOnChip = 0;

/// One data channel and one VC.
inline FabricConfig small_fabric(Topology topology, double metres) {
  FabricConfig config;
  config.topology = std::move(topology);
  config.link = {metres == kOnChip ? Medium::kOnChip : Medium::kFiber, metres, 1, 0};
  config.router.vcs = 1;
  return config;
}

inline FabricConfig noisy_fabric(RandomStream& random, double ber) {
  const unsigned nodes = 2 + random.below(3);
  FabricConfig config = small_fabric(make_binary_tree(nodes), random.below(4));
  config.seed = random.bits();
  config.link.ber = ber;
  config.router = {1 + random.below(4), 1 + random.below(30), 20 + random.below(2000)};
  return config;
}

inline Direction find_direction(const FabricConfig& config, const std::string& name) {
  for (const Direction& direction : config.topology.directions) {
    if (direction.name() == name) return direction;
  }
  throw std::invalid_argument(name);
}

/// Gives the fault, for the caller to fill in.
inline Fault& add_fault(FabricConfig& config, Cycle at, const std::string& direction,
                        unsigned channel, Fault::Kind kind) {
  config.faults.push_back({find_direction(config, direction), channel, {kind, at}});
  return config.faults.back().fault;
}

inline void add_flip(FabricConfig& config, Cycle at, const std::string& direction, unsigned channel,
                     std::initializer_list<unsigned> bits) {
  Fault& flip = add_fault(config, at, direction, channel, Fault::Kind::kFlip);
  for (const unsigned bit : bits) flip.bits.flip(bit);
}

/// A finished run of traffic, with no SystemC.
struct TrafficRun {
  TrafficRun(const FabricConfig& config, const TrafficConfig& load)
      : fabric(config), traffic(load, fabric, 0) {
    fabric.work_until(kNever);
    fabric.advance_to(traffic.end());
    fabric.settle();
  }

  bool flawless() const {
    const MessageCounts& counts = traffic.counts();
    return counts.sent == counts.delivered &&
           counts.corrupted + counts.duplicated + counts.reordered == 0;
  }

  Fabric fabric;
  Traffic traffic;
};

}  // namespace star
