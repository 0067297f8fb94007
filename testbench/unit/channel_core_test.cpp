#include "star/channel/channel_core.h"

#include <gtest/gtest.h>

#include "star/channel/context_generator.h"
#include "star/channel/flow_control.h"
#include "star/message/message.h"

namespace star {
namespace {

TEST(ContextGenerator, LaysOutTheDefaultContext) {
  EXPECT_EQ(ContextGenerator(kDefaultLayout, 0xabcd, 9, 0x155).build({}, true, false).context.bits,
            0xabcdU | 9U << 16 | 1U << 20 | 1U << 21 | 0x155U << 23);
  EXPECT_EQ(ContextGenerator(kDefaultLayout, 0, 0).build({}, false, true).context.bits,
            1U << 20 | 1U << 22);
}

TEST(LinkWord, SurvivesPackingAndCatchesUpToThreeFlippedBits) {
  const std::uint64_t bits = LinkWord{0xabc, {0x123, 7, true}}.pack();
  EXPECT_EQ(bits & 0xffffffff, 0x1'123'7'abcU);
  EXPECT_EQ(bits >> kLinkWordBits, 0U);
  EXPECT_EQ(LinkWord::unpack(bits).value().pack(), bits);
  for (unsigned a = 0; a < kLinkWordBits; ++a) {
    for (unsigned b = 0; b <= a; ++b) {
      for (unsigned c = 0; c <= b; ++c) {
        EXPECT_FALSE(LinkWord::unpack(bits ^ (1ULL << a | 1ULL << b | 1ULL << c)));
      }
    }
  }
}

TEST(LinkMessage, CannotBeForgedByOneMiscorrectedWord) {
  const Package sent = LinkMessage{LinkMessage::Kind::kSourceError, 3, 9, 1234}.pack();
  for (unsigned word = 0; word < kWordsPerMessage; ++word) {
    for (unsigned a = 0; a + 2 < secded::kWordBits; ++a) {
      Message message = encode(sent);
      message.words[word] ^= std::uint64_t{0b111} << a;
      const std::optional<LinkMessage> seen = LinkMessage::unpack(decode(message).package);
      EXPECT_TRUE(!seen || seen->pack() == sent);
    }
  }
}

TEST(ResendQueue, ReplaysFromTheAcknowledgementAcrossTheWrap) {
  ResendQueue queue;
  for (std::uint64_t n = 0; n < 4100; ++n) {
    queue.log({{n, 0}, {}, 0});
    EXPECT_EQ(queue.take_next().payload.low, n);
    if (n < 4090) queue.acknowledge(wrap_count(n + 1));
  }
  EXPECT_EQ(queue.acknowledge(wrap_count(4101)), 0U) << "never sent";
  EXPECT_EQ(queue.acknowledge(wrap_count(4097)), 7U);
  queue.rewind();
  queue.log({{4100, 0}, {}, 0});
  for (std::uint64_t n = 4097; n <= 4100; ++n) {
    EXPECT_EQ(queue.replaying(), n < 4100);
    EXPECT_EQ(queue.take_next().payload.low, n);
  }
  EXPECT_EQ(queue.backlog(), 0U);
}

TEST(IncomingSelector, GivesUpAfterEightFruitlessReplays) {
  IncomingSelector selector;
  for (int round = 0; round < 3; ++round) {
    for (int replay = 0; replay < 8; ++replay) selector.raise_er({});
    ASSERT_TRUE(selector.er());
    if (round != 2) selector.resume();
  }
  selector.raise_er({});
  EXPECT_EQ(selector.report(0).kind, LinkMessage::Kind::kDown);
}

TEST(IncomingSelector, IgnoresTheMarkerOfAnEarlierAttempt) {
  IncomingSelector selector;
  selector.raise_er({});
  const std::uint8_t first = selector.report(0).attempt;
  selector.raise_er({});
  selector.see_marker({LinkMessage::Kind::kMarker, 0, first, 0}, 0);
  EXPECT_TRUE(selector.er());
  selector.see_marker({LinkMessage::Kind::kMarker, 0, selector.report(0).attempt, 0}, 0);
  EXPECT_FALSE(selector.er());
}

TEST(CreditGates, MendALeakAndASurplusOnceSettled) {
  CreditGates gates(1, 1, 2);
  gates.spend(0, 0, 1);
  gates.spend(0, 0, 2);
  gates.update(0, 0, 0, false, 3);
  EXPECT_FALSE(gates.can_send(0, 0));
  gates.update(0, 0, 0, true, 4);
  EXPECT_EQ(gates.available(0, 0), 2U);
  gates.update(0, 0, 1, false, 5);
  EXPECT_FALSE(gates.can_send(0, 0));
  gates.update(0, 0, 1, true, 6);
  EXPECT_EQ(gates.available(0, 0), 2U);
  gates.spend(0, 0, 7);
  gates.update(0, 0, 1, true, 7);
  EXPECT_EQ(gates.available(0, 0), 1U) << "the report cannot know of this clock's message";
}

}  // namespace
}  // namespace star
