#include "star/message/secded.h"

#include <algorithm>
#include <array>
#include <set>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "star/message/message.h"

namespace star {
namespace {

using secded::kWordBits;
using secded::Status;

constexpr std::uint64_t bit(unsigned n) { return std::uint64_t{1} << n; }

// RTL and model share the matrix, so co-simulation cannot find a mistake in it.
TEST(CheckMatrix, HasDistinctColumnsOfWeightThreeAndBalancedRows) {
  std::set<std::uint64_t> columns;
  std::array<int, kCheckBits> row_weights{};
  for (unsigned b = 0; b < kDataBits; ++b) {
    const std::uint64_t column = (secded::encode(bit(b)) ^ secded::encode(0)) >> kDataBits;
    EXPECT_EQ(__builtin_popcountll(column), 3);
    columns.insert(column);
    for (unsigned row = 0; row < kCheckBits; ++row) {
      row_weights[row] += static_cast<int>(field(column, row, 1));
    }
  }
  EXPECT_EQ(columns.size(), 33U);
  const auto [lightest, heaviest] = std::minmax_element(row_weights.begin(), row_weights.end());
  EXPECT_EQ(*heaviest - *lightest, 1);
}

RC_GTEST_PROP(Secded, CorrectsEverySingleErrorAndFlagsEveryDouble, ()) {
  const auto data =
      *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()) & low_mask(kDataBits);
  const std::uint64_t word = secded::encode(data);
  RC_ASSERT(secded::decode(word).status == Status::kClean);
  RC_ASSERT(secded::decode(word).data == data);
  for (unsigned a = 0; a < kWordBits; ++a) {
    RC_ASSERT(secded::decode(word ^ bit(a)).status == Status::kCorrected);
    RC_ASSERT(secded::decode(word ^ bit(a)).data == data);
    for (unsigned b = 0; b < a; ++b) {
      RC_ASSERT(secded::decode(word ^ bit(a) ^ bit(b)).status == Status::kUncorrectable);
    }
  }
}

TEST(Secded, RejectsDarkAndStuckFibers) {
  EXPECT_EQ(secded::decode(0).status, Status::kUncorrectable);
  EXPECT_EQ(secded::decode(low_mask(kWordBits)).status, Status::kUncorrectable);
}

TEST(Secded, Miscorrects6056OfTheTripleErrors) {
  int miscorrected = 0;
  for (unsigned a = 0; a < kWordBits; ++a) {
    for (unsigned b = 0; b < a; ++b) {
      for (unsigned c = 0; c < b; ++c) {
        const auto decoded = secded::decode(secded::encode(0) ^ bit(a) ^ bit(b) ^ bit(c));
        if (decoded.status != Status::kUncorrectable && decoded.data != 0) ++miscorrected;
      }
    }
  }
  EXPECT_EQ(miscorrected, 6056);
}

TEST(Secded, Passes41Of128Syndromes) {
  int passed = 0;
  for (std::uint64_t check = 0; check < 128; ++check) {
    if (secded::decode(check << kDataBits).status != Status::kUncorrectable) ++passed;
  }
  EXPECT_EQ(passed, 41);
}

Package package_with_bit(unsigned n) {
  Package package;
  if (n < 64) {
    package.payload.low = bit(n);
  } else if (n < 128) {
    package.payload.high = bit(n - 64);
  } else if (n < 133) {
    package.extension = bit(n - 128);
  } else {
    package.context.bits = bit(n - 133);
  }
  return package;
}

TEST(Message, PutsEveryPackageBitInItsPlace) {
  for (unsigned n = 0; n < kPackageBits; ++n) {
    const Message message = encode(package_with_bit(n));
    for (unsigned w = 0; w < kWordsPerMessage; ++w) {
      EXPECT_EQ(message.words[w], secded::encode(w == n / 33 ? bit(n % 33) : 0)) << "bit " << n;
    }
    EXPECT_TRUE(decode(message).package == package_with_bit(n)) << "bit " << n;
  }
}

TEST(Message, CorrectsOneBitInEachWordButNotTwoInOne) {
  const Package package{{0x0123456789abcdef, 0xfedcba9876543210}, {0xdeadbeef}, 0b10110};
  Message message = encode(package);
  for (const unsigned flipped : {0, 79, 80, 140, 199}) message.flip(flipped);
  EXPECT_EQ(decode(message).status, Status::kCorrected);
  EXPECT_TRUE(decode(message).package == package);
  message.flip(141);
  EXPECT_EQ(decode(message).status, Status::kUncorrectable);
}

}  // namespace
}  // namespace star
