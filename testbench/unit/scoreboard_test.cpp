#include "platform/traffic/scoreboard.h"

#include <algorithm>
#include <tuple>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "star/message/message.h"

#include "platform/traffic/histogram.h"

namespace star {
namespace {

/// Sends four messages of one flow and delivers those named. Gives lost, duplicated and reordered.
std::tuple<int, int, int> deliver(const std::vector<int>& order) {
  Scoreboard board;
  std::vector<Package> sent(4);
  for (Cycle cycle = 0; cycle < sent.size(); ++cycle) sent[cycle] = board.issue(1, 2, 3, 0, cycle);
  for (const int index : order) board.check(sent[index], 2, 3);
  EXPECT_EQ(board.counts().corrupted, 0U);
  return {board.counts().lost(), board.counts().duplicated, board.counts().reordered};
}

TEST(Scoreboard, TellsLossDuplicationAndReorderingApart) {
  EXPECT_EQ(deliver({0, 1, 2, 3}), std::tuple(0, 0, 0));
  EXPECT_EQ(deliver({0, 2, 3}), std::tuple(1, 0, 0));
  EXPECT_EQ(deliver({0, 1, 2}), std::tuple(1, 0, 0));
  EXPECT_EQ(deliver({0, 1, 1, 2, 3}), std::tuple(0, 1, 0));
  EXPECT_EQ(deliver({0, 1, 2, 3, 0}), std::tuple(0, 1, 0));
  EXPECT_EQ(deliver({0, 2, 1, 3}), std::tuple(0, 0, 1));
  EXPECT_EQ(deliver({3, 1, 1, 0}), std::tuple(1, 1, 2));
}

TEST(Scoreboard, JudgesOrderWithinAVcOnly) {
  Scoreboard board;
  const Package early = board.issue(1, 2, 0, 0, 5);
  EXPECT_TRUE(board.check(board.issue(1, 2, 0, 1, 6), 2, 0));
  EXPECT_TRUE(board.check(early, 2, 0));
  EXPECT_EQ(Stamp::read(kDefaultLayout, early).generated, 5U);
  EXPECT_EQ(board.counts().reordered, 0U);
}

TEST(Scoreboard, SeesAnyChangedBitAndAnyWrongPlace) {
  Scoreboard board;
  const Package sent = board.issue(1, 2, 3, 0, 77);
  for (unsigned bit = 0; bit < kPackageBits; ++bit) {
    Message message = encode(sent);
    std::uint64_t& word = message.words[bit / kDataBits];
    word = secded::encode((word & low_mask(kDataBits)) ^ std::uint64_t{1} << (bit % kDataBits));
    EXPECT_FALSE(board.check(decode(message).package, 2, 3)) << bit;
  }
  EXPECT_FALSE(board.check(sent, 4, 3));
  EXPECT_FALSE(board.check(sent, 2, 4));
  EXPECT_EQ(board.counts().corrupted, kPackageBits + 2);
}

RC_GTEST_PROP(Histogram, KeepsFourteenSignificantBits, ()) {
  auto values = *rc::gen::nonEmpty<std::vector<std::uint32_t>>();
  Histogram histogram;
  for (const std::uint32_t value : values) histogram.add(value);
  std::sort(values.begin(), values.end());
  RC_ASSERT(histogram.min() == values.front());
  RC_ASSERT(histogram.max() == values.back());
  const Cycle median = values[(values.size() - 1) / 2];
  RC_ASSERT(median - histogram.percentile(50) <= (median < 16384 ? 0 : median >> 13));
}

}  // namespace
}  // namespace star
