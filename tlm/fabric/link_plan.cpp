#include "star/fabric/link_plan.h"

#include <algorithm>

#include "star/support/require.h"

namespace star {

std::vector<LinkConfig> border_kinds(const FabricConfig& config) {
  std::vector<LinkConfig> kinds;
  if (config.share.whole()) return kinds;
  for (const Direction& direction : config.topology.directions) {
    if (config.share.owner(direction.from) == config.share.owner(direction.to)) continue;
    const LinkConfig kind = config.link_of(direction);
    if (std::count(kinds.begin(), kinds.end(), kind) == 0) kinds.push_back(kind);
  }
  return kinds;
}

std::vector<LinkConfig> plan_kinds(const FabricConfig& config) {
  std::vector<LinkConfig> kinds = config.link_kinds();
  for (const LinkConfig& kind : border_kinds(config)) kinds.push_back(kind);
  require_range("the number of different links, within partitions and between them", kinds.size(),
                std::size_t{1}, std::size_t{kMaxLinkKinds});
  return kinds;
}

std::vector<LinkEnd> plan_ends(const FabricConfig& config, const PortMap& ports) {
  const std::vector<LinkConfig> kinds = plan_kinds(config);
  const auto first_border = kinds.begin() + static_cast<int>(config.link_kinds().size());
  std::vector<LinkEnd> ends = ports.link_ends(config.cuts);
  for (const Direction& direction : config.topology.directions) {
    if (!ports.has(direction.from)) continue;
    const auto kind = std::find(ports.has(direction.to) ? kinds.begin() : first_border, kinds.end(),
                                config.link_of(direction));
    for (unsigned channel = 0; channel < config.link.physical_channels(); ++channel) {
      ends[ports.port(direction.from, channel)].kind = kind - kinds.begin();
    }
  }
  return ends;
}

std::vector<unsigned> plan_credits(const FabricConfig& config, const PortMap& ports) {
  std::vector<unsigned> credits(ports.size(), config.buffer());
  for (const Direction& direction : config.topology.directions) {
    if (!ports.has(direction.from)) continue;
    const unsigned buffer = config.buffer(config.link_of(direction));
    for (unsigned channel = 0; channel < ports.channels(); ++channel) {
      credits[ports.port(direction.from, channel)] = buffer;
    }
  }
  return credits;
}

}  // namespace star
