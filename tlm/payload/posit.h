#pragma once

#include "star/payload/word.h"

namespace star {

/// A posit of the 2022 standard, which has two exponent bits at every size.
template <unsigned Bits>
struct Posit {
  static_assert(Bits == 16 || Bits == 32 || Bits == 64);
  using Word = NumberWord<Bits>;

  /// Not a real: the one value that is no number.
  static constexpr Word kNaR = Word{1} << (Bits - 1);

  Word bits = 0;

  /// Rounds the bit string to nearest, ties to even. Only zero becomes zero, and only a NaN or an
  /// infinity becomes NaR.
  static Posit from(long double value);

  /// Exact. NaR is a quiet NaN.
  long double to_long_double() const;
  /// Exact for 16 and 32 bits; a posit64 is rounded to nearest, ties to even.
  double to_double() const { return static_cast<double>(to_long_double()); }
};

using Posit16 = Posit<16>;
using Posit32 = Posit<32>;
using Posit64 = Posit<64>;

}  // namespace star
