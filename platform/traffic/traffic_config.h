#pragma once

#include "star/support/time.h"

namespace star {

/// For the warm-up and the duration each: together they fit the 40-bit clock in a payload.
inline constexpr Time kLongestTraffic = 500 * kSecond;

/// Uniform traffic of single messages.
struct TrafficConfig {
  double load = 0.1;  ///< Messages offered for each node, data channel and clock.
  Cycle warmup = 1'000;
  Cycle duration = 100'000;

  Cycle end() const { return warmup + duration; }
  bool measures(Cycle cycle) const { return cycle - warmup < duration; }
};

}  // namespace star
