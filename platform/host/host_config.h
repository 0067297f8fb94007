#pragma once

#include <cstdint>

#include "star/support/time.h"

namespace star {

/// How ranks spend simulated time. Computation between calls is free.
struct HostConfig {
  Time call_time = 10 * kNanosecond;  ///< Of each Portals call and each reading of a clock.

  /// A polling rank counts as stuck after this many fruitless rounds in a row, during which
  /// nothing else in the platform was under way.
  std::uint64_t stall_limit = 100'000;
};

}  // namespace star
