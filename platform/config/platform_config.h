#pragma once

#include <optional>
#include <string>
#include <vector>

#include "star/fabric/fabric_config.h"
#include "star/nic/nic_config.h"

#include "platform/host/host_config.h"
#include "platform/rtl/rtl_config.h"
#include "platform/traffic/traffic_config.h"
#include "platform/transfers/script.h"

namespace star {

/// A platform file, checked and with its defaults filled in.
struct PlatformConfig {
  FabricConfig fabric;
  unsigned needed_vcs = 0;  ///< What `router.vcs: auto` gives.
  std::vector<RtlPlace> rtl;
  std::optional<TrafficConfig> traffic;
  std::optional<TransferScript> memory;
  NicConfig nic;
  HostConfig host;
  unsigned ranks_per_node = 1;
  std::vector<std::string> notes;  ///< About settings that are valid but have no effect.

  unsigned nodes_for(unsigned ranks) const { return (ranks + ranks_per_node - 1) / ranks_per_node; }
};

/// Each override is KEY=VALUE, and replaces that key and all below it. Throws
/// std::invalid_argument with the file, line and key of the first mistake.
PlatformConfig load_platform(const std::string& path, const std::vector<std::string>& overrides,
                             bool with_program);

}  // namespace star
