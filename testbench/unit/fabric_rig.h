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

inline Direction find_direction(const FabricConfig& config, const std::string& name) {
  for (const Direction& direction : config.topology.directions) {
    if (direction.name() == name) return direction;
  }
  throw std::invalid_argument(name);
}

inline void add_flip(FabricConfig& config, Cycle at, const std::string& direction, unsigned channel,
                     std::initializer_list<unsigned> bits) {
  Flip flip{at, find_direction(config, direction), channel, {}};
  for (const unsigned bit : bits) flip.bits.flip(bit);
  config.flips.push_back(flip);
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
