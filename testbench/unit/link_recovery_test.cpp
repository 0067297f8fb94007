#include <cmath>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "testbench/unit/fabric_rig.h"

namespace star {
namespace {

constexpr unsigned kTask = 1;
constexpr unsigned kRequest = 2;
constexpr unsigned kControlSpare = 4;
const TrafficConfig kFullLoad{1, 0, 6000};

TEST(LinkRecovery, OneBitInEachWordIsCorrectedWithNoDelay) {
  FabricConfig config = small_fabric(make_pair_topology(), 2);
  add_flip(config, 100, "node0-node1", 0, {0, 40, 80, 120, 199});
  const TrafficRun run(config, kFullLoad);
  EXPECT_TRUE(run.flawless());
  EXPECT_EQ(run.fabric.errors().corrected, 1U);
  EXPECT_TRUE(run.fabric.recoveries().empty());
  EXPECT_EQ(run.traffic.latencies().max(), 16U);
}

TEST(LinkRecovery, ResendsWithinAMicrosecondAt80Metres) {
  FabricConfig config = small_fabric(make_pair_topology(), 80);
  add_flip(config, 2000, "node0-node1", 0, {0, 1});
  const TrafficRun run(config, kFullLoad);
  EXPECT_TRUE(run.flawless());
  ASSERT_EQ(run.fabric.recoveries().size(), 1U);
  const NamedRecovery step = run.fabric.recoveries()[0];
  EXPECT_EQ(step.direction.name(), "node0-node1");
  EXPECT_EQ(step.recovery.detected, 2400U);
  // ER takes a clock. The report and the marker each take one to raise and 406 to cross, and the
  // message follows.
  EXPECT_EQ(step.recovery.resumed, 2400U + 1 + 2 * 407 + 1);
  EXPECT_GT(run.fabric.errors().resent, 800U);
}

TEST(LinkRecovery, TheHoldDropsAMiscorrectedMessageJustBeforeAnError) {
  for (Cycle gap = 1; gap <= 4; ++gap) {
    FabricConfig config = small_fabric(make_pair_topology(), 2);
    add_flip(config, 100, "node0-node1", 0, {33, 34, 36});
    add_flip(config, 100 + gap, "node0-node1", 0, {0, 1});
    const TrafficRun run(config, kFullLoad);
    EXPECT_EQ(run.fabric.errors().undetected, 1U);
    EXPECT_EQ(run.fabric.errors().escaped, gap <= 3 ? 0U : 1U);
    EXPECT_EQ(run.traffic.counts().corrupted, gap <= 3 ? 0U : 1U);
  }
}

TEST(LinkRecovery, AHitOnAnIdleMessageIsRecoveredFromToo) {
  FabricConfig config = small_fabric(make_pair_topology(), 2);
  add_flip(config, 100, "node0-node1", 0, {0, 1});
  const TrafficRun run(config, {0, 0, 1000});
  EXPECT_EQ(run.fabric.errors().uncorrectable, 1U);
  EXPECT_EQ(run.fabric.errors().resent, 0U);
  EXPECT_EQ(run.fabric.recoveries().at(0).recovery.resumed, 110U + 1 + 2 * 17 + 1);
}

TEST(LinkRecovery, AnyOneControlChannelCarriesTheReportAndALostOneIsRepeated) {
  for (unsigned hit = 0; hit < 8; ++hit) {
    FabricConfig config = small_fabric(make_pair_topology(), 80);
    add_flip(config, 2000, "node0-node1", 0, {0, 1});
    for (const unsigned channel : {kTask, kRequest, kControlSpare}) {
      if ((hit >> channel % 4 & 1) != 0) add_flip(config, 2404, "node1-node0", channel, {0, 1});
    }
    const TrafficRun run(config, kFullLoad);
    EXPECT_TRUE(run.flawless());
    EXPECT_EQ(run.fabric.recoveries().at(0).recovery.resumed,
              3216 + (hit == 7 ? kReportInterval : 0));
  }
}

// A second error at every clock of the recovery, on each channel that takes part in it.
TEST(LinkRecovery, LosesNothingToAnErrorDuringRecovery) {
  for (const double metres : {kOnChip, 2.0}) {
    for (const char* direction : {"node0-node1", "node1-node0"}) {
      for (const unsigned channel : {0U, kTask, kRequest, kControlSpare}) {
        for (Cycle at = 95; at < 160; ++at) {
          FabricConfig config = small_fabric(make_pair_topology(), metres);
          add_flip(config, 100, "node0-node1", 0, {0, 1});
          add_flip(config, at, direction, channel, {50, 51});
          const TrafficRun run(config, {1, 0, 600});
          ASSERT_TRUE(run.flawless()) << metres << " " << direction << " " << channel << " " << at;
          ASSERT_GT(run.traffic.counts().sent, 800U);
        }
      }
    }
  }
}

TEST(LinkRecovery, ErrorRatesAgreeWithTheClosedForms) {
  constexpr Cycle kClocks = 200'000;
  for (const double ber : {1e-4, 1e-3, 2e-3}) {
    FabricConfig config = small_fabric(make_pair_topology(), 2);
    config.link.ber = ber;
    const TrafficRun run(config, {0.1, 0, kClocks});
    const double messages = 2.0 * config.link.physical_channels() * kClocks;
    const auto errors_in_word = [&](int count, double patterns) {
      return patterns * std::pow(ber, count) * std::pow(1 - ber, 40 - count);
    };
    const double clean = errors_in_word(0, 1);
    const double good = clean + errors_in_word(1, 40);
    // A code word of weight four is missed, and so is each of its four neighbours of weight three.
    const double passes = good + errors_in_word(3, 6056) + errors_in_word(4, 6056 / 4.0);
    const auto expect_share = [&](std::uint64_t count, double of, double share) {
      EXPECT_NEAR(static_cast<double>(count), of * share, 4 * std::sqrt(of * share)) << ber;
    };
    const ErrorCounts& errors = run.fabric.errors();
    expect_share(errors.corrected, messages, std::pow(good, 5) - std::pow(clean, 5));
    expect_share(errors.undetected, messages, std::pow(passes, 5) - std::pow(good, 5));
    expect_share(errors.uncorrectable, messages, 1 - std::pow(passes, 5));
    expect_share(errors.link_words_lost, 2.0 * config.link.channels() * kClocks,
                 1 - std::pow(1 - ber, 48));
  }
}

// Flipping a context bit's three check bits makes the decoder flip that bit.
void miscorrect_context(FabricConfig& config, Cycle at, const char* direction, unsigned bit) {
  add_flip(config, at, direction, 0, {});
  const std::uint64_t data = std::uint64_t{2} << bit;
  config.faults.back().fault.bits.words[4] = (secded::encode(data) ^ secded::encode(0)) & ~data;
}

TEST(LinkRecovery, NoMiscorrectedContextWedgesARouterOrCostsItCredits) {
  for (unsigned bit = 0; bit < kContextBits; ++bit) {
    FabricConfig config = small_fabric(make_binary_tree(2), kOnChip);
    config.router = {2, 2, 50};
    for (Cycle at = 100; at < 400; at += 7) miscorrect_context(config, at, "node0-router0", bit);
    const TrafficRun run(config, {1, 2000, 2000});
    EXPECT_GT(run.fabric.errors().undetected, 0U) << bit;
    EXPECT_FALSE(run.flawless()) << bit;
    EXPECT_EQ(run.traffic.accepted_load(), 0.5) << "context bit " << bit;
  }
}

RC_GTEST_PROP(LinkRecovery, NoiseHarmsNothingUnlessSecdedMissesAnError, (std::uint64_t seed)) {
  RandomStream random(seed, "test");
  const TrafficRun run(noisy_fabric(random, 4e-4), {random.unit(), 0, 3000});
  RC_ASSERT(run.fabric.errors().uncorrectable > 0U);
  RC_ASSERT(run.flawless() || run.fabric.errors().escaped > 0);
}

}  // namespace
}  // namespace star
