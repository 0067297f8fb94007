#include "star/fabric/link_plan.h"

#include <algorithm>

namespace star {

std::vector<LinkEnd> plan_ends(const FabricConfig& config, const PortMap& ports) {
  const std::vector<LinkConfig> kinds = config.link_kinds();
  std::vector<LinkEnd> ends = ports.link_ends(config.cuts);
  for (const Direction& direction : config.topology.directions) {
    const auto kind = std::find(kinds.begin(), kinds.end(), config.link_of(direction));
    for (unsigned channel = 0; channel < config.link.physical_channels(); ++channel) {
      ends[ports.port(direction.from, channel)].kind = kind - kinds.begin();
    }
  }
  return ends;
}

std::vector<unsigned> plan_credits(const FabricConfig& config, const PortMap& ports) {
  std::vector<unsigned> credits(ports.size(), config.buffer());
  for (const Direction& direction : config.topology.directions) {
    const unsigned buffer = config.buffer(config.link_of(direction));
    for (unsigned channel = 0; channel < ports.channels(); ++channel) {
      credits[ports.port(direction.from, channel)] = buffer;
    }
  }
  return credits;
}

}  // namespace star
