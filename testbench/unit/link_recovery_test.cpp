#include <cmath>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "testbench/unit/fabric_rig.h"

namespace star {
namespace {

constexpr unsigned kTask = 1;
constexpr unsigned kRequest = 2;
constexpr TrafficConfig kFullLoad{1, 0, 6000};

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
  // The report and the marker each take a clock to raise and 406 to cross; the message follows.
  EXPECT_EQ(step.recovery.resumed, 2400U + 2 * 407 + 1);
  EXPECT_GT(run.fabric.errors().resent, 800U);
}

TEST(LinkRecovery, TheHoldDropsAMiscorrectedMessageJustBeforeAnError) {
  for (Cycle gap = 1; gap <= 4; ++gap) {
    FabricConfig config = small_fabric(make_pair_topology(), 2);
    add_flip(config, 100, "node0-node1", 0, {33, 34, 36});
    add_flip(config, 100 + gap, "node0-node1", 0, {0, 1});
    const TrafficRun run(config, kFullLoad);
    EXPECT_EQ(run.fabric.errors().undetected, 1U);
    EXPECT_EQ(run.traffic.counts().corrupted, gap <= 3 ? 0U : 1U);
  }
}

TEST(LinkRecovery, AHitOnAnIdleMessageIsRecoveredFromToo) {
  FabricConfig config = small_fabric(make_pair_topology(), 2);
  add_flip(config, 100, "node0-node1", 0, {0, 1});
  const TrafficRun run(config, {0, 0, 1000});
  EXPECT_EQ(run.fabric.errors().uncorrectable, 1U);
  EXPECT_EQ(run.fabric.errors().resent, 0U);
  EXPECT_EQ(run.fabric.recoveries().at(0).recovery.resumed, 110U + 2 * 17 + 1);
}

TEST(LinkRecovery, ALostErrorReportIsRepeatedOnTheOtherControlChannel) {
  FabricConfig config = small_fabric(make_pair_topology(), 80);
  add_flip(config, 2000, "node0-node1", 0, {0, 1});
  add_flip(config, 2403, "node1-node0", kTask, {0, 1});
  const TrafficRun run(config, kFullLoad);
  EXPECT_TRUE(run.flawless());
  EXPECT_EQ(run.fabric.recoveries().at(0).recovery.resumed, 3215 + LinkTiming::kReportInterval);
}

// A second error at every clock of the recovery, on each channel that takes part in it.
TEST(LinkRecovery, LosesNothingToAnErrorDuringRecovery) {
  for (const double metres : {kOnChip, 2.0}) {
    for (const char* direction : {"node0-node1", "node1-node0"}) {
      for (const unsigned channel : {0U, kTask, kRequest}) {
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
  constexpr double kBer = 1e-3;
  constexpr Cycle kClocks = 100'000;
  FabricConfig config = small_fabric(make_pair_topology(), 2);
  config.link.ber = kBer;
  const TrafficRun run(config, {0, 0, kClocks});
  const double messages = 2.0 * config.link.channels() * kClocks;
  const double clean_word = std::pow(1 - kBer, 40);
  const double good_word = clean_word + 40 * kBer * std::pow(1 - kBer, 39);
  const auto expect_share = [&](std::uint64_t count, double share) {
    EXPECT_NEAR(static_cast<double>(count), messages * share, 4 * std::sqrt(messages * share));
  };
  const ErrorCounts& errors = run.fabric.errors();
  expect_share(errors.corrected, std::pow(good_word, 5) - std::pow(clean_word, 5));
  expect_share(errors.uncorrectable + errors.undetected, 1 - std::pow(good_word, 5));
  expect_share(errors.undetected, 5 * 6056 * std::pow(kBer, 3) * std::pow(1 - kBer, 37));
  expect_share(errors.link_words_lost, 1 - std::pow(1 - kBer, 48));
}

// Flipping a context bit's three check bits makes the decoder flip that bit.
void miscorrect_context(FabricConfig& config, Cycle at, const char* direction, unsigned bit) {
  add_flip(config, at, direction, 0, {});
  const std::uint64_t data = std::uint64_t{2} << bit;
  config.flips.back().bits.words[4] = (secded::encode(data) ^ secded::encode(0)) & ~data;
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

TEST(LinkRecovery, AHopelessChannelGoesDownAndNothingHangs) {
  FabricConfig config = small_fabric(make_binary_tree(2), kOnChip);
  for (Cycle at = 100; at < 2000; ++at) add_flip(config, at, "router0-node1", 0, {0, 1});
  const TrafficRun run(config, {0.5, 0, 4000});
  const std::vector<NamedRecovery> steps = run.fabric.recoveries();
  ASSERT_EQ(steps.size(), 9U);
  for (const NamedRecovery& step : steps) EXPECT_FALSE(step.recovery.resumed);
  EXPECT_EQ(steps.back().recovery.action, Recovery::Action::kDown);
  EXPECT_GT(run.fabric.defences().of(Defence::kDeadOutput), 1000U);
  EXPECT_GT(run.traffic.counts().lost(), 1000U);
  EXPECT_GT(run.traffic.counts().delivered, 1800U) << "the other direction goes on";
}

TEST(LinkRecovery, ASenderThatHearsNothingGivesUpByItself) {
  FabricConfig config = small_fabric(make_pair_topology(), kOnChip);
  config.link.ber = 0.5;
  const TrafficRun run(config, {1, 0, 100});
  EXPECT_FALSE(run.fabric.has_work());
  EXPECT_LT(run.fabric.now(), 3 * LinkTiming(config.link).ack_timeout());
  EXPECT_TRUE(run.fabric.flow().gates.down(0));
}

FabricConfig noisy_fabric(RandomStream& random, double ber) {
  FabricConfig config = small_fabric(make_binary_tree(2 + random.below(3)), random.below(4));
  config.seed = random.bits();
  config.link.ber = ber;
  config.router = {1 + random.below(4), 1 + random.below(30), 20 + random.below(2000)};
  return config;
}

RC_GTEST_PROP(LinkRecovery, NoiseHarmsNothingUnlessSecdedMissesAnError, (std::uint64_t seed)) {
  RandomStream random(seed, "test");
  const TrafficRun run(noisy_fabric(random, 4e-4), {random.unit(), 0, 3000});
  RC_ASSERT(run.fabric.errors().uncorrectable > 0U);
  RC_ASSERT(run.flawless() || run.fabric.errors().undetected > 0);
}

auto observe(const TrafficRun& run) {
  const MessageCounts& counts = run.traffic.counts();
  const ErrorCounts& errors = run.fabric.errors();
  std::vector<std::uint64_t> seen = {counts.sent,
                                     counts.delivered,
                                     counts.corrupted,
                                     counts.duplicated,
                                     run.fabric.traversals(),
                                     errors.corrected,
                                     errors.undetected,
                                     errors.uncorrectable,
                                     errors.resent,
                                     errors.link_words_lost,
                                     run.fabric.now()};
  for (const std::uint64_t count : run.fabric.defences()) seen.push_back(count);
  for (const NamedRecovery& step : run.fabric.recoveries()) {
    seen.insert(seen.end(), {step.recovery.receiver, step.recovery.detected,
                             step.recovery.resumed.value_or(0)});
  }
  return std::pair(seen, run.traffic.latencies().count() == 0 ? 0 : run.traffic.latencies().mean());
}

// The noise is heavy enough for miscorrected contexts, lost reports and leaked credits.
RC_GTEST_PROP(Shortcuts, ChangeNoResult, (std::uint64_t seed)) {
  RandomStream random(seed, "test");
  FabricConfig config = noisy_fabric(random, random.chance(0.1) ? 0.02 : 6e-3 * random.unit());
  const TrafficConfig traffic{std::pow(random.unit(), 2), 0, 1500};
  const auto fast = observe(TrafficRun(config, traffic));
  config.every_clock = true;
  RC_ASSERT(observe(TrafficRun(config, traffic)) == fast);
}

}  // namespace
}  // namespace star
