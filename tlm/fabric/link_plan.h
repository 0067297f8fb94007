#pragma once

#include <vector>

#include "star/channel/bundle_map.h"
#include "star/fabric/fabric_config.h"
#include "star/fabric/port_map.h"

namespace star {

/// The ends of a fabric's physical channels, each with its place in `config.link_kinds()`.
std::vector<LinkEnd> plan_ends(const FabricConfig& config, const PortMap& ports);

/// For each port, the credits of a VC.
std::vector<unsigned> plan_credits(const FabricConfig& config, const PortMap& ports);

}  // namespace star
