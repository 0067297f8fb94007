#pragma once

#include <functional>

#include "platform/config/platform_config.h"
#include "platform/config/value.h"

namespace star {

/// Fails at the first setting that the platform's level cannot honour. `find` gives what was given
/// for a key or within it, or null.
void refuse_beyond_level(const PlatformConfig& platform,
                         const std::function<const Value*(const char* key)>& find);

}  // namespace star
