#pragma once

#include "star/payload/word.h"

namespace star {

/// An IEEE 754 binary16, binary32 or binary64, kept as bits so that a NaN travels unchanged.
template <unsigned Bits>
struct IeeeFloat {
  static_assert(Bits == 16 || Bits == 32 || Bits == 64);
  using Word = NumberWord<Bits>;

  Word bits = 0;

  /// Rounds to nearest, ties to even, through the subnormals to zero and past the largest number
  /// to infinity. A NaN becomes a quiet NaN.
  static IeeeFloat from(long double value);

  /// Exact.
  double to_double() const;
};

using Float16 = IeeeFloat<16>;
using Float32 = IeeeFloat<32>;
using Float64 = IeeeFloat<64>;

}  // namespace star
