#include "star/payload/posit.h"

#include <algorithm>
#include <cmath>

namespace star {
namespace {

constexpr int kExponentBits = 2;
constexpr int kScalesPerRegime = 1 << kExponentBits;
constexpr std::uint64_t kTopBit = std::uint64_t{1} << 63;

/// The regime, exponent and fraction of a positive number, unrounded, from bit 127 down.
/// Within a posit64's range they take at most 63, 2 and 63 bits.
__uint128_t bit_string(long double magnitude) {
  const int scale = std::ilogb(magnitude);
  const int exponent = (scale % kScalesPerRegime + kScalesPerRegime) % kScalesPerRegime;
  const int regime = (scale - exponent) / kScalesPerRegime;
  const long double significand = std::ldexp(magnitude, 63 - scale);
  // Of any bits that a long double has beyond 64, it matters only whether one is set.
  const auto fraction = (static_cast<std::uint64_t>(significand) - kTopBit) |
                        static_cast<std::uint64_t>(significand != std::floor(significand));

  const int run = regime < 0 ? -regime : regime + 1;
  const __uint128_t regime_bits = regime < 0 ? 1 : (__uint128_t{2} << run) - 2;
  const __uint128_t string = (regime_bits << kExponentBits | exponent) << 63 | fraction;
  return string << (128 - (run + 1) - kExponentBits - 63);
}

/// The `width`-bit posit nearest to a positive, finite number.
std::uint64_t encode(long double magnitude, int width) {
  const long double max_pos = std::ldexp(1.0L, kScalesPerRegime * (width - 2));
  if (magnitude >= max_pos) return (kTopBit >> (64 - width)) - 1;

  const __uint128_t string = bit_string(std::max(magnitude, 1 / max_pos));
  const auto kept = static_cast<std::uint64_t>(string >> (128 - (width - 1)));
  const __uint128_t dropped = string << (width - 1);
  const __uint128_t half = __uint128_t{1} << 127;
  // Posits are ordered like integers, so a carry into the exponent or the regime is right too.
  return kept + (dropped > half || (dropped == half && kept % 2 == 1));
}

/// The value of a positive posit, given the bits after its sign from bit 63 down.
long double decode(std::uint64_t string) {
  const bool ones = string >= kTopBit;
  const int run = __builtin_clzll(ones ? ~string : string);
  const int regime = ones ? run - 1 : -run;
  const std::uint64_t tail = string << run << 1;  // In two steps, as it may be 64 in all.
  const auto exponent = static_cast<int>(tail >> (64 - kExponentBits));
  const std::uint64_t significand = kTopBit | tail << kExponentBits >> 1;
  return std::ldexp(static_cast<long double>(significand),
                    kScalesPerRegime * regime + exponent - 63);
}

}  // namespace

template <unsigned Bits>
Posit<Bits> Posit<Bits>::from(long double value) {
  if (!std::isfinite(value)) return {kNaR};
  if (value == 0) return {0};
  const std::uint64_t positive = encode(std::fabs(value), Bits);
  return {static_cast<Word>(value < 0 ? -positive : positive)};
}

template <unsigned Bits>
long double Posit<Bits>::to_long_double() const {
  if (bits == kNaR) return std::numeric_limits<long double>::quiet_NaN();
  if (bits == 0) return 0;
  const std::uint64_t aligned = std::uint64_t{bits} << (64 - Bits);
  return bits > kNaR ? -decode(-aligned << 1) : decode(aligned << 1);
}

template struct Posit<16>;
template struct Posit<32>;
template struct Posit<64>;

}  // namespace star
