#include "star/payload/posit.h"

#include <cfloat>
#include <cmath>
#include <string>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

namespace star {
namespace {

std::uint64_t any_word() { return *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()); }

template <unsigned Bits>
std::string digits_of(NumberWord<Bits> word) {
  std::string digits;
  for (unsigned b = Bits; b-- > 0;) digits += word >> b & 1 ? '1' : '0';
  return digits;
}

// The formula of the standard's section 3.3, on text of any length. Unlike the model it reads a
// negative posit as it stands, with no two's complement.
long double value_of(const std::string& digits) {
  if (digits.find('1', 1) == std::string::npos) return digits[0] == '1' ? NAN : 0;
  const int s = digits[0] - '0';
  const int k =
      static_cast<int>(std::min(digits.find_first_not_of(digits[1], 1), digits.size())) - 1;
  const int r = digits[1] == '0' ? -k : k - 1;
  const std::string rest = (digits + "000").substr(k + 2);
  const int e = std::stoi(rest.substr(0, 2), nullptr, 2);
  long double f = 0;
  for (std::size_t i = rest.size(); i-- > 2;) f = (f + (rest[i] - '0')) / 2;
  return std::ldexp(1 - 3 * s + f, (1 - 2 * s) * (4 * r + e + s));
}

// The rounding of section 4.1, for x above zero, with the neighbours found by bisection.
template <unsigned Bits>
NumberWord<Bits> rounded(long double x) {
  NumberWord<Bits> u = 1;
  NumberWord<Bits> w = Posit<Bits>::kNaR - 1;
  while (w - u > 1) {
    const NumberWord<Bits> middle = u + (w - u) / 2;
    (value_of(digits_of<Bits>(middle)) <= x ? u : w) = middle;
  }
  const long double v = value_of(digits_of<Bits>(u) + '1');
  return x < v || (x == v && u % 2 == 0) ? u : w;
}

// Whether the posit `u` has its value, and numbers at and beside the tie above it round rightly.
template <unsigned Bits>
bool converts_around(NumberWord<Bits> u) {
  using P = Posit<Bits>;
  const long double exact = value_of(digits_of<Bits>(u));
  if (u == P::kNaR) return std::isnan(P{u}.to_double());
  if (P{u}.to_long_double() != exact || P::from(exact).bits != u) return false;

  NumberWord<Bits> below = u;
  NumberWord<Bits> above = u + 1;
  if (below == 0) below = above;
  if (above == 0 || above == P::kNaR) above = below;
  const long double tie = value_of(digits_of<Bits>(u) + '1');
  return P::from(std::nextafter(tie, -HUGE_VALL)).bits == below &&
         P::from(tie).bits == (u % 2 == 0 ? below : above) &&
         P::from(std::nextafter(tie, HUGE_VALL)).bits == above;
}

// Uniform bits would almost never have a long regime.
template <unsigned Bits>
NumberWord<Bits> with_regime(unsigned shift, bool ones, bool negative) {
  const NumberWord<Bits> low = any_word() >> (65 - Bits) >> shift;
  const NumberWord<Bits> positive = ones ? Posit<Bits>::kNaR - 1 - low : low;
  return negative ? -positive : positive;
}

template <unsigned Bits>
void check_every_regime() {
  for (unsigned shift = 0; shift < Bits; ++shift) {
    for (const unsigned kind : {0, 1, 2, 3}) {
      RC_ASSERT(converts_around<Bits>(with_regime<Bits>(shift, kind & 1, kind & 2)));
    }
  }
}

template <unsigned Bits>
void check_a_random_double() {
  const int reach = 4 * Bits;  // A little past maxPos and minPos.
  const int scale = static_cast<int>(any_word() % (2 * reach)) - reach;
  const double x = std::ldexp(1 + std::ldexp(any_word() >> 12, -52), scale);
  const NumberWord<Bits> expected = rounded<Bits>(x);
  RC_ASSERT(Posit<Bits>::from(x).bits == expected);
  RC_ASSERT(Posit<Bits>::from(-x).bits == static_cast<NumberWord<Bits>>(-expected));
}

template <unsigned Bits>
void check_extremes(double max_pos) {
  using P = Posit<Bits>;
  EXPECT_EQ(P{1}.to_double(), 1 / max_pos);
  EXPECT_EQ(P{P::kNaR - 1}.to_double(), max_pos);
  EXPECT_EQ(P::from(DBL_MAX).to_double(), max_pos);
  EXPECT_EQ(P::from(-DBL_MAX).to_double(), -max_pos);
  EXPECT_EQ(P::from(DBL_TRUE_MIN).to_double(), 1 / max_pos);
  EXPECT_EQ(P::from(-DBL_TRUE_MIN).to_double(), -1 / max_pos);
  for (const float x : {NAN, INFINITY, -INFINITY}) EXPECT_EQ(P::from(x).bits, P::kNaR);
  EXPECT_TRUE(std::isnan(P{P::kNaR}.to_double()));
  EXPECT_EQ(P::from(-0.0).bits, 0U);
  EXPECT_FALSE(std::signbit(P{0}.to_double()));
}

TEST(Posit, ConvertsEvery16BitValueAndTie) {
  for (unsigned u = 0; u <= 0xffff; ++u) ASSERT_TRUE(converts_around<16>(u)) << u;
}

RC_GTEST_PROP(Posit, ConvertsValuesAndTiesOfEveryRegime, ()) {
  check_every_regime<32>();
  check_every_regime<64>();
}

RC_GTEST_PROP(Posit, RoundsDoublesAsTheStandardDoes, ()) {
  check_a_random_double<16>();
  check_a_random_double<32>();
  check_a_random_double<64>();
}

TEST(Posit, HasTheStandardsExtremesAndExceptions) {
  check_extremes<16>(0x1p56);
  check_extremes<32>(0x1p120);
  check_extremes<64>(0x1p248);
}

TEST(Posit, HoldsEveryIntegerUpToTheStandardsPIntMax) {
  for (int i = -1024; i <= 1024; ++i) ASSERT_EQ(Posit16::from(i).to_double(), i);
  EXPECT_EQ(Posit16::from(1025).to_double(), 1024);
  EXPECT_EQ(Posit32::from(8388607).to_double(), 8388607);
  EXPECT_EQ(Posit32::from(8388609).to_double(), 8388608);
}

TEST(Posit, HasTwoExponentBitsAtEverySize) {
  EXPECT_EQ(Posit16::from(1).bits, 0x4000);
  EXPECT_EQ(Posit16::from(-1).bits, 0xc000);
  EXPECT_EQ(Posit16::from(3217.0 / 1024).bits, 0b0'10'01'10010010001);
  EXPECT_EQ(Posit32::from(16).bits, 0x6000'0000U);
  EXPECT_EQ(Posit64::from(0.5).bits, 0x3800'0000'0000'0000U);
}

TEST(Posit, RoundsTheBitStringAndNotTheDistance) {
  // Between 2^52 and 2^56 the exponent is cut off, so the tie is 2^54.
  EXPECT_EQ(Posit16::from(0x1p54).to_double(), 0x1p52);
  EXPECT_EQ(Posit16::from(0x1.01p54).to_double(), 0x1p56);
}

TEST(Posit, Rounds64BitsToTheNearestDouble) {
  const std::uint64_t one = Posit64::from(1).bits;  // A double's last place is 128 steps here.
  EXPECT_EQ(Posit64{one + 64}.to_double(), 1);
  EXPECT_EQ(Posit64{one + 65}.to_double(), 1 + DBL_EPSILON);
  EXPECT_EQ(Posit64{one + 191}.to_double(), 1 + DBL_EPSILON);
  EXPECT_EQ(Posit64{one + 192}.to_double(), 1 + 2 * DBL_EPSILON);
}

}  // namespace
}  // namespace star
