#include "star/payload/ieee_float.h"

#include <algorithm>
#include <cmath>

namespace star {
namespace {

// Binary16 is written out because Clang 14 has no _Float16 on x86-64, and converting by way of a
// float, as Imath does, rounds twice.
constexpr int kFractionBits = 10;
constexpr int kMinScale = -14;
constexpr int kMaxScale = 15;
constexpr unsigned kSign = 0x8000;
constexpr unsigned kInfinity = 0x7c00;
constexpr unsigned kQuietNan = 0x7e00;

unsigned encode_binary16(long double magnitude) {
  if (std::isnan(magnitude)) return kQuietNan;
  const int scale = std::max(std::ilogb(magnitude), kMinScale);
  if (scale > kMaxScale) return kInfinity;
  const auto significand =
      static_cast<unsigned>(std::rint(std::ldexp(magnitude, kFractionBits - scale)));
  // The leading one, and any carry from rounding, add to the exponent field.
  return ((scale - kMinScale) << kFractionBits) + significand;
}

double decode_binary16(unsigned magnitude) {
  if (magnitude > kInfinity) return std::numeric_limits<double>::quiet_NaN();
  if (magnitude == kInfinity) return std::numeric_limits<double>::infinity();
  const int above_min = std::max(static_cast<int>(magnitude >> kFractionBits) - 1, 0);
  return std::ldexp(magnitude - (above_min << kFractionBits),
                    kMinScale + above_min - kFractionBits);
}

template <unsigned Bits>
using NativeFloat = std::conditional_t<Bits == 32, float, double>;

}  // namespace

template <unsigned Bits>
IeeeFloat<Bits> IeeeFloat<Bits>::from(long double value) {
  if constexpr (Bits == 16) {
    const unsigned sign = std::signbit(value) ? kSign : 0;
    return {static_cast<Word>(sign | encode_binary16(std::fabs(value)))};
  } else {
    return {same_bits<Word>(static_cast<NativeFloat<Bits>>(value))};
  }
}

template <unsigned Bits>
double IeeeFloat<Bits>::to_double() const {
  if constexpr (Bits == 16) {
    const double magnitude = decode_binary16(bits & ~kSign);
    return bits & kSign ? -magnitude : magnitude;
  } else {
    return same_bits<NativeFloat<Bits>>(bits);
  }
}

template struct IeeeFloat<16>;
template struct IeeeFloat<32>;
template struct IeeeFloat<64>;

}  // namespace star
