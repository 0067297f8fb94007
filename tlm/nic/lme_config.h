#pragma once

#include "star/support/time.h"

namespace star {

inline constexpr unsigned kMaxLmeCores = 64;
inline constexpr unsigned kMaxLmeEntries = 1U << 30;

/// What the list management engine has, and what it costs.
struct LmeConfig {
  unsigned cores = 4;
  Time start_time = 2 * kNanosecond;  ///< A core is busy for this long with each request,
  Time entry_time = 2 * kNanosecond;  ///< and this long more with each member that it walks.
  unsigned store_entries = 16384;     ///< Entries and headers on the chip; more spill to the host.
  unsigned fetch_entries = 64;        ///< Spilled members that one round trip brings back.

  unsigned associative_entries = 0;         ///< Of each list, that are compared at once.
  Time associative_time = 2 * kNanosecond;  ///< For one such comparison.

  bool fast_path = true;              ///< Takes non-matching operations past the cores,
  Time fast_path_time = kNanosecond;  ///< and is busy for this long with each.

  bool host_matching = false;              ///< The host keeps the lists, in place of all the above.
  Time interrupt_time = 2 * kMicrosecond;  ///< The host is busy for this long with each message,
  Time host_entry_time = 10 * kNanosecond;  ///< and this long with each member that it walks.

  /// Throws std::invalid_argument, naming the bad field.
  void validate() const;
};

}  // namespace star
