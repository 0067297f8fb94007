#include <cfloat>
#include <cmath>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "star/payload/guarded_double.h"
#include "star/payload/ieee_float.h"
#include "star/support/bits.h"

namespace star {
namespace {

std::uint64_t any_word() { return *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()); }

template <unsigned Bits>
constexpr int kFractionBits = Bits == 16 ? 10 : (Bits == 32 ? 23 : 52);

template <unsigned Bits>
constexpr std::uint64_t kInfinity = low_mask(Bits - 1) - low_mask(kFractionBits<Bits>);

// IEEE 754's formula for a positive number. Infinity reads as the power of two that it replaces.
template <unsigned Bits>
long double value_of(std::uint64_t word) {
  const int bias = (1 << (Bits - 2 - kFractionBits<Bits>)) - 1;
  const auto exponent = static_cast<int>(word >> kFractionBits<Bits>);
  const long double fraction =
      std::ldexp(field(word, 0, kFractionBits<Bits>), -kFractionBits<Bits>);
  return exponent == 0 ? std::ldexp(fraction, 1 - bias) : std::ldexp(1 + fraction, exponent - bias);
}

// Whether the finite `u` has its value, and numbers at and beside the tie above it round rightly.
// A conversion that rounds twice takes those beside the tie for the tie itself.
template <unsigned Bits>
bool converts_around(std::uint64_t u, bool negative) {
  using F = IeeeFloat<Bits>;
  const long double sign = negative ? -1 : 1;
  const long double exact = sign * value_of<Bits>(u);
  const long double tie = (exact + sign * value_of<Bits>(u + 1)) / 2;
  const NumberWord<Bits> word = u | static_cast<std::uint64_t>(negative) << (Bits - 1);
  return F{word}.to_double() == exact && std::signbit(F{word}.to_double()) == negative &&
         F::from(exact).bits == word && F::from(std::nextafter(tie, 0.0L)).bits == word &&
         F::from(tie).bits == word + u % 2 &&
         F::from(std::nextafter(tie, 2 * tie)).bits == word + 1;
}

template <unsigned Bits>
void check_extremes() {
  using F = IeeeFloat<Bits>;
  EXPECT_TRUE(converts_around<Bits>(0, true));
  EXPECT_TRUE(converts_around<Bits>(kInfinity<Bits> - 1, false));
  EXPECT_EQ(F::from(LDBL_MAX).bits, kInfinity<Bits>);
  EXPECT_EQ(F::from(INFINITY).bits, kInfinity<Bits>);
  EXPECT_EQ(F::from(-INFINITY).to_double(), -INFINITY);
  EXPECT_EQ(F::from(LDBL_TRUE_MIN).bits, 0U);
  EXPECT_EQ(F::from(NAN).bits, kInfinity<Bits> | std::uint64_t{1} << (kFractionBits<Bits> - 1));
}

TEST(IeeeFloat, ConvertsEvery16BitValueAndTie) {
  for (unsigned u = 0; u < kInfinity<16>; ++u) {
    ASSERT_TRUE(converts_around<16>(u, false) && converts_around<16>(u, true)) << u;
  }
  for (std::uint16_t u = kInfinity<16> + 1; u < 0x8000; ++u) {
    ASSERT_TRUE(std::isnan(Float16{u}.to_double())) << u;
    ASSERT_TRUE(std::isnan(Float16{static_cast<std::uint16_t>(u | 0x8000)}.to_double())) << u;
  }
}

RC_GTEST_PROP(IeeeFloat, ConvertsWiderValuesAndTies, (bool negative)) {
  RC_ASSERT(converts_around<32>(any_word() % kInfinity<32>, negative));
  RC_ASSERT(converts_around<64>(any_word() % kInfinity<64>, negative));
}

TEST(IeeeFloat, UnderflowsOverflowsAndKeepsNan) {
  check_extremes<16>();
  check_extremes<32>();
  check_extremes<64>();
}

TEST(IeeeFloat, HasTheWellKnownEncodings) {
  EXPECT_EQ(Float16::from(1.0 / 3).bits, 0x3555);
  EXPECT_EQ(Float16::from(65504).bits, 0x7bff);
  EXPECT_EQ(Float16::from(65536).bits, 0x7c00);
  EXPECT_EQ(Float16::from(100000).bits, 0x7c00);
  EXPECT_EQ(Float16{1}.to_double(), 0x1p-24);
  EXPECT_EQ(Float32::from(0.1).bits, 0x3dcc'cccdU);
  EXPECT_EQ(Float64::from(-2).bits, 0xc000'0000'0000'0000U);
}

bool is(const GuardedDouble& number, double value, unsigned guard) {
  return same_bits<std::uint64_t>(number.value) == same_bits<std::uint64_t>(value) &&
         number.guard == guard;
}

// Whether the guard cuts the step from `value` to the next double in four, and rounds among them.
bool splits_the_step_after(double value) {
  const double next = std::nextafter(value, std::copysign(HUGE_VAL, value));
  const long double quarter = (static_cast<long double>(next) - value) / 4;
  for (unsigned guard = 0; guard < 4; ++guard) {
    const long double exact = guard == 0 ? value : value + guard * quarter;
    const long double tie = exact + quarter / 2;
    const auto goes_down = [&](long double x) { return is(GuardedDouble::from(x), value, guard); };
    const auto goes_up = [&](long double x) {
      return is(GuardedDouble::from(x), guard == 3 ? next : value, (guard + 1) % 4);
    };
    const bool right = GuardedDouble{value, guard}.to_long_double() == exact && goes_down(exact) &&
                       goes_down(std::nextafter(tie, 0.0L)) &&
                       goes_up(std::nextafter(tie, 2 * tie)) &&
                       (guard % 2 == 0 ? goes_down(tie) : goes_up(tie));
    if (!right) return false;
  }
  return true;
}

RC_GTEST_PROP(GuardedDouble, SplitsEachStepOfADoubleInFour, ()) {
  const auto value = same_bits<double>(any_word() % (kInfinity<64> - 1));
  RC_ASSERT(splits_the_step_after(value));
  RC_ASSERT(splits_the_step_after(-value));
}

TEST(GuardedDouble, ExtendsZeroSubnormalsAndTheEdgesOfABinade) {
  for (const double value :
       {0.0, DBL_TRUE_MIN, DBL_MIN - DBL_TRUE_MIN, DBL_MIN, 1 - DBL_EPSILON / 2, 1.0}) {
    EXPECT_TRUE(splits_the_step_after(value)) << value;
    EXPECT_TRUE(splits_the_step_after(-value)) << value;
  }
}

TEST(GuardedDouble, OverflowsToInfinityAndKeepsNan) {
  const long double largest = 0x1p1024L - 0x1p969L;
  EXPECT_TRUE(is(GuardedDouble::from(largest), DBL_MAX, 3));
  EXPECT_TRUE(is(GuardedDouble::from(largest + 0x1p968L), INFINITY, 0));
  EXPECT_TRUE(is(GuardedDouble::from(-2 * largest), -INFINITY, 0));
  EXPECT_TRUE(is(GuardedDouble::from(INFINITY), INFINITY, 0));
  EXPECT_EQ((GuardedDouble{-INFINITY, 3}.to_long_double()), -INFINITY);
  EXPECT_TRUE(std::isnan(GuardedDouble::from(NAN).to_long_double()));
}

TEST(GuardedDouble, GivesTheNearestDouble) {
  EXPECT_EQ((GuardedDouble{1, 2}.to_double()), 1);
  EXPECT_EQ((GuardedDouble{1, 3}.to_double()), 1 + DBL_EPSILON);
  EXPECT_EQ((GuardedDouble{1 + DBL_EPSILON, 2}.to_double()), 1 + 2 * DBL_EPSILON);
}

}  // namespace
}  // namespace star
