#pragma once

#include <string>

#include "platform/config/platform_config.h"

namespace star {

class Launch;

/// Throws std::invalid_argument, saying that this needs one process.
[[noreturn]] void refuse_in_partitions(const std::string& what);

/// All partitions call it together. `request` is all that this one was asked to do. Throws
/// std::invalid_argument if that differs between them, or if the platform cannot be partitioned.
Share plan_share(const PlatformConfig& config, bool has_nics, const std::string& request,
                 Launch& launch);

}  // namespace star
