#pragma once

#include <vector>

#include "star/channel/bundle_map.h"
#include "star/fabric/fabric_config.h"
#include "star/fabric/port_map.h"

namespace star {

/// Each different link between two partitions. The list is the same in all of them.
std::vector<LinkConfig> border_kinds(const FabricConfig& config);

/// `config.link_kinds()`, and then those.
std::vector<LinkConfig> plan_kinds(const FabricConfig& config);

/// The ends of a fabric's physical channels, each with its place in that list.
std::vector<LinkEnd> plan_ends(const FabricConfig& config, const PortMap& ports);

/// For each port, the credits of a VC.
std::vector<unsigned> plan_credits(const FabricConfig& config, const PortMap& ports);

}  // namespace star
