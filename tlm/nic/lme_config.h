#pragma once

#include "star/support/time.h"

namespace star {

/// What the list management engine costs.
struct LmeConfig {
  Time start_time = 2 * kNanosecond;  ///< The LME is busy for this long with each request,
  Time entry_time = 2 * kNanosecond;  ///< and this long more with each entry that it walks.

  /// Throws std::invalid_argument, naming the bad field.
  void validate() const;
};

}  // namespace star
