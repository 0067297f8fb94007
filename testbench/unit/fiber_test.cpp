#include "star/channel/fiber.h"

#include <cmath>
#include <set>

#include <gtest/gtest.h>

#include "star/channel/link_config.h"
#include "star/channel/link_message.h"
#include "star/channel/omb.h"

namespace star {
namespace {

constexpr Cycle kFirst = LinkTiming::kToFiber;

bool wire_bit(const omb::Wires& wires, unsigned fiber, unsigned place) {
  return field(wires[fiber][place / 64], place % 64, 1) != 0;
}

FiberFrame after(const Damage& damage, FiberFrame frame) {
  frame.message ^= damage.errors(frame.message);
  frame.link_word ^= damage.word().errors(frame.link_word);
  return frame;
}

TEST(Omb, SendsBitBOnFiberBModNAfterTheTraining) {
  for (unsigned fibers = kLeastFibers; fibers <= kFibers; ++fibers) {
    const omb::Wires plain = omb::spread({}, fibers, 77);
    EXPECT_EQ(omb::trained(plain, kFibers), low_mask(fibers));
    for (unsigned bit = 0; bit < kFrameBits; ++bit) {
      FiberFrame frame;
      frame.flip(bit);
      omb::Wires expected = plain;
      const unsigned place = kTrainingBits + bit / fibers;
      expected[bit % fibers][place / 64] ^= std::uint64_t{1} << (place % 64);
      EXPECT_EQ(omb::spread(frame, fibers, 77), expected) << bit;
    }
  }
}

TEST(Omb, TheScramblerRepeatsOnlyAfter32767Clocks) {
  std::set<std::uint64_t> keys;
  for (Cycle clock = 0; clock < 32'767; ++clock)
    keys.insert(omb::scrambler_key(kFirst + clock).link_word);
  EXPECT_EQ(keys.size(), 32'767U);
  EXPECT_EQ(omb::scrambler_key(kFirst + 32'767).link_word, omb::scrambler_key(kFirst).link_word);
}

TEST(Fiber, AStuckFiberSendsOneLevelAndLeavesTheOthersAlone) {
  const FiberFrame sent{encode(LinkMessage().pack()), LinkWord().pack()};
  for (const bool level : {false, true}) {
    Fiber fiber(0, 1, "test");
    fiber.add({Fault::Kind::kStuck, 0, kNever, {}, {}, 2, level});
    const omb::Wires clean = omb::spread(sent, 3, kFirst);
    const omb::Wires stuck = omb::spread(after(fiber.pass(kFirst, 1), sent), 3, kFirst);
    EXPECT_EQ(stuck[0], clean[0]);
    EXPECT_EQ(stuck[1], clean[1]);
    for (unsigned place = 0; place < kFrameBits / 3; ++place) {
      EXPECT_EQ(wire_bit(stuck, 2, kTrainingBits + place), level);
    }
  }
}

TEST(Fiber, AGarbledMessagePassesAsOftenAsFiveRandomWordsDo) {
  constexpr Cycle kClocks = 60'000;
  const FiberFrame sent{encode(LinkMessage().pack())};
  Fiber fiber(0.5, 1, "test");
  double passed = 0;
  for (Cycle clock = kFirst; clock < kFirst + kClocks; ++clock) {
    const secded::Status status = decode(after(fiber.pass(clock, 0), sent).message).status;
    passed += static_cast<double>(status != secded::Status::kUncorrectable);
  }
  const double expected = kClocks * std::pow(41.0 / 128, 5);
  EXPECT_NEAR(passed, expected, 4 * std::sqrt(expected));
}

TEST(Fiber, ABurstOutranksADegradeAndEndsOnTime) {
  Fiber fiber(0, 1, "test");
  fiber.add({Fault::Kind::kBurst, 10, 5, {}, {1, 1, 1}});
  fiber.add({Fault::Kind::kDegrade, 12, kNever, {}, {0, 1, 0}});
  for (Cycle clock = kFirst; clock < 30; ++clock) {
    const bool hit = (clock >= 10 && clock < 15) || clock == 20;
    EXPECT_EQ(fiber.pass(clock, clock == 20 ? 1 : 0).flipped.message.weight(),
              hit ? kMessageBits : 0);
  }
  EXPECT_EQ(fiber.next_event(), kNever);
}

TEST(Fiber, RandomFailuresComeAtTheirRateAndOnlyInTheirTime) {
  constexpr double kExpected = 10'000;
  Fault flips{Fault::Kind::kFlip, 1'000'000};
  flips.bits.flip(7);
  flips.rate = 1e-5;
  flips.until = flips.at + 1'000'000'000;
  Fiber fiber(0, 1, "test");
  fiber.add(flips);
  double struck = 0;
  for (Cycle clock = fiber.next_event(); clock != kNever; clock = fiber.next_event()) {
    ASSERT_TRUE(clock >= flips.at && clock < flips.until);
    struck += fiber.pass(clock, 0).flipped.message.weight();
  }
  EXPECT_NEAR(struck, kExpected, 4 * std::sqrt(kExpected));
}

}  // namespace
}  // namespace star
