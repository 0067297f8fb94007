#pragma once

#include <cstdint>

#include "star/support/time.h"

namespace star {

/// How ranks spend simulated time. Computation between calls is free.
struct HostConfig {
  Time call_time = 4 * kNanosecond;  ///< Of each Portals call and each reading of a clock.

  /// Ranks that poll or sleep in a loop count as stuck once they have had this many fruitless
  /// rounds between them, with none doing anything else.
  std::uint64_t stall_limit = 1'000'000;

  /// Real CPU time with no call, after which a rank may be spinning on memory.
  Time spin_timeout = 5 * kSecond;
};

}  // namespace star
