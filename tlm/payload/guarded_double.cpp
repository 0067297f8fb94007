#include "star/payload/guarded_double.h"

#include <algorithm>
#include <cmath>

#include "star/payload/word.h"
#include "star/support/bits.h"

namespace star {
namespace {

/// The power of two that the lower guard bit stands for. Subnormals and zero share one.
int guard_scale(long double number) {
  using Limits = std::numeric_limits<double>;
  return std::max(std::ilogb(number), Limits::min_exponent - 1) - (Limits::digits - 1) -
         static_cast<int>(GuardedDouble::kGuardBits);
}

}  // namespace

GuardedDouble GuardedDouble::from(long double number) {
  if (!std::isfinite(number)) return {static_cast<double>(number), 0};
  const int scale = guard_scale(number);
  const auto significand =
      static_cast<std::uint64_t>(std::rint(std::ldexp(std::fabs(number), -scale)));
  const auto guard = static_cast<unsigned>(field(significand, 0, kGuardBits));
  const double magnitude = std::ldexp(static_cast<double>(significand - guard), scale);
  return {std::signbit(number) ? -magnitude : magnitude, std::isinf(magnitude) ? 0 : guard};
}

long double GuardedDouble::to_long_double() const {
  const long double wide = value;
  if (!std::isfinite(wide)) return wide;
  return wide + std::copysign(std::ldexp(static_cast<long double>(guard), guard_scale(wide)), wide);
}

}  // namespace star
