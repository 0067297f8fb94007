#pragma once

namespace star {

/// A double whose significand goes on for two more bits: 55 in all, with a double's range.
struct GuardedDouble {
  static constexpr unsigned kGuardBits = 2;

  double value = 0;    ///< The number cut off toward zero.
  unsigned guard = 0;  ///< 0 to 3 quarters of `value`'s last place, away from zero.

  /// Rounds to nearest, ties to even. A double is kept as it is, with a guard of 0.
  static GuardedDouble from(long double number);

  /// Exact. An infinity or a NaN ignores its guard.
  long double to_long_double() const;
  /// The nearest double, which `value` need not be.
  double to_double() const { return static_cast<double>(to_long_double()); }
};

}  // namespace star
