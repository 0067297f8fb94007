#pragma once

#include <cstdint>
#include <string>

#include "platform/config/platform_config.h"

namespace star {

/// A small platform with traffic and up to eight faults on one link, as the text of its file.
/// Later faults are aimed at the recovery from earlier ones: at its report, its marker, its replay,
/// its spare and its opposite direction. The text depends on `number` and `seed` alone.
std::string make_schedule(std::uint64_t seed, std::uint64_t number);

PlatformConfig load_schedule(const std::string& schedule);

}  // namespace star
