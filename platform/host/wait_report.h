#pragma once

#include <cstdint>
#include <string>

#include "platform/host/wait.h"

namespace star {

/// As in "waits in PtlCTWait for...". `value` is what the first watch sees.
std::string describe_wait(const Wait& wait, std::uint64_t value);

}  // namespace star
