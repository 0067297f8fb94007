#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/campaign/schedule.h"
#include "testbench/campaign/verdict.h"

namespace star {
namespace {

using Kind = Fault::Kind;
using testing::ElementsAre;

constexpr const char* kForth = "node0-node1";
constexpr const char* kBack = "node1-node0";
constexpr unsigned kTask = 2;
constexpr unsigned kRequest = 3;
constexpr unsigned kSpare = 4;
constexpr unsigned kControlSpare = 5;
const TrafficConfig kFullLoad{1, 0, 16'000};

/// Two data channels.
FabricConfig pair_at(double metres) {
  FabricConfig config = small_fabric(make_pair_topology(), metres);
  config.link.data_channels = 2;
  return config;
}

/// As "add_fiber 3", with "on spare" and "failed" where they apply. Checks the microsecond too.
std::vector<std::string> steps_of(const TrafficRun& run, const std::string& direction,
                                  unsigned channel) {
  std::vector<std::string> steps;
  Cycle unfinished = kNever;
  for (const auto& [way, own_channel, step] : run.fabric.recoveries()) {
    if (way.name() != direction || own_channel != channel) continue;
    EXPECT_LE(step.detected - std::min(unfinished, step.detected), 1000U);
    EXPECT_LE(step.resumed.value_or(step.detected) - step.detected, 1000U);
    unfinished = step.resumed ? kNever : step.detected;
    steps.push_back(fmt::format("{} {}{}{}", step.action_name(), step.fibers,
                                step.on_spare ? " on spare" : "", step.resumed ? "" : " failed"));
  }
  return steps;
}

TEST(Ladder, ErrorsWithinTheWindowClimbEveryStepInAMicrosecondEach) {
  FabricConfig config = pair_at(80);
  for (Cycle at = 2000; at < 12'000; at += 2000) add_flip(config, at, kForth, 1, {0, 1});
  const TrafficRun run(config, kFullLoad);
  EXPECT_TRUE(run.flawless());
  EXPECT_THAT(steps_of(run, kForth, 1),
              ElementsAre("resend 2", "add_fiber 3", "add_fiber 4", "spare 2 on spare"));
  EXPECT_EQ(run.fabric.recoveries().size(), 4U) << "the other direction and channel take no step";
}

TEST(Ladder, TheWindowCountsFromResuming) {
  for (const Cycle gap : {499, 500}) {
    FabricConfig config = pair_at(2);
    config.link.error_window = 500;
    add_flip(config, 100, kForth, 0, {0, 1});
    add_flip(config, 136 + gap, kForth, 0, {0, 1});
    const TrafficRun run(config, {1, 0, 1000});
    const std::vector<NamedRecovery> steps = run.fabric.recoveries();
    ASSERT_EQ(steps.at(1).recovery.detected - steps[0].recovery.resumed.value(), gap);
    EXPECT_STREQ(steps[1].recovery.action_name(), gap < 500 ? "add_fiber" : "resend");
  }
}

TEST(Ladder, ADegradedChannelStopsAtTheFirstStepThatWorks) {
  const std::vector<std::vector<std::string>> expected = {
      {"resend 2 failed", "add_fiber 3"},
      {"resend 2 failed", "add_fiber 3 failed", "add_fiber 4"},
      {"resend 2 failed", "add_fiber 3 failed", "add_fiber 4 failed", "spare 2 on spare"}};
  for (unsigned worst = 0; worst < expected.size(); ++worst) {
    FabricConfig config = pair_at(80);
    std::fill_n(add_fault(config, 2000, kForth, 0, Kind::kDegrade).ber.begin(), worst + 1, 0.1);
    const TrafficRun run(config, kFullLoad);
    EXPECT_TRUE(run.flawless());
    EXPECT_EQ(steps_of(run, kForth, 0), expected[worst]);
  }
}

TEST(Ladder, ACutGoesStraightToTheSpareAndFullRateReturns) {
  FabricConfig config = pair_at(80);
  add_fault(config, 2000, kForth, 0, Kind::kCut);
  const TrafficRun run(config, {1, 6000, 4000});
  EXPECT_TRUE(run.flawless());
  EXPECT_THAT(steps_of(run, kForth, 0), ElementsAre("spare 2 on spare"));
  EXPECT_EQ(run.fabric.recoveries().at(0).recovery.detected, 2400U);
  EXPECT_EQ(run.traffic.accepted_load(), 1);
}

TEST(Ladder, AStuckFiberIsSeenOnAnIdleChannelOnceItIsInUse) {
  for (const unsigned fiber : {0U, 1U, 3U}) {
    FabricConfig config = pair_at(2);
    add_fault(config, 100, kForth, 0, Kind::kStuck).fiber = fiber;
    const TrafficRun run(config, {0, 0, 2000});
    EXPECT_EQ(steps_of(run, kForth, 0).size(), fiber == 3 ? 0U : 4U);
  }
}

TEST(Ladder, AnOnChipLinkHasNoFiberToAdd) {
  FabricConfig config = pair_at(kOnChip);
  for (const Cycle at : {100, 200}) add_flip(config, at, kForth, 0, {0, 1});
  const TrafficRun run(config, {1, 0, 500});
  EXPECT_TRUE(run.flawless());
  EXPECT_THAT(steps_of(run, kForth, 0), ElementsAre("resend 0", "spare 0 on spare"));
}

TEST(Ladder, EachDirectionAndGroupHasItsOwnSpare) {
  FabricConfig config = pair_at(80);
  const std::vector<std::pair<std::string, unsigned>> cuts = {
      {kForth, 0}, {kBack, 1}, {kForth, kTask}, {kBack, kRequest}};
  for (const auto& [direction, channel] : cuts)
    add_fault(config, 2000, direction, channel, Kind::kCut);
  const TrafficRun run(config, kFullLoad);
  EXPECT_TRUE(run.flawless());
  for (const auto& [direction, channel] : cuts) {
    EXPECT_THAT(steps_of(run, direction, channel), ElementsAre("spare 2 on spare"));
  }
}

TEST(Ladder, TheControlSpareAloneCarriesReports) {
  FabricConfig config = pair_at(80);
  for (const char* direction : {kForth, kBack}) {
    for (const unsigned channel : {0U, kTask, kRequest}) {
      add_fault(config, 2000, direction, channel, Kind::kCut);
    }
  }
  const TrafficRun run(config, kFullLoad);
  EXPECT_TRUE(run.flawless());
  EXPECT_THAT(steps_of(run, kForth, 0), ElementsAre("spare 2 on spare"));
  EXPECT_THAT(steps_of(run, kBack, kTask), ElementsAre("spare 2 on spare"));
}

TEST(Ladder, AChannelGoesHomeWhenItsSpareFails) {
  FabricConfig config = pair_at(80);
  add_fault(config, 2000, kForth, 0, Kind::kCut).duration = 10;
  add_fault(config, 6000, kForth, kSpare, Kind::kCut);
  const TrafficRun run(config, kFullLoad);
  EXPECT_TRUE(run.flawless());
  EXPECT_THAT(steps_of(run, kForth, 0), ElementsAre("spare 2 on spare", "resend 4"));
}

TEST(Ladder, WithNoStepLeftAChannelKeepsResending) {
  FabricConfig config = pair_at(2);
  add_fault(config, 0, kForth, kSpare, Kind::kCut);
  for (Cycle at = 100; at < 2100; at += 100) add_flip(config, at, kForth, 0, {0, 1});
  const TrafficRun run(config, {1, 0, 3000});
  EXPECT_TRUE(run.flawless());
  const std::vector<std::string> steps = steps_of(run, kForth, 0);
  EXPECT_EQ(std::count(steps.begin(), steps.end(), "resend 4"), 17);
}

TEST(Ladder, AfterEightFruitlessReplaysAChannelIsDownAndTheOthersGoOn) {
  FabricConfig config = small_fabric(make_binary_tree(2), 2);
  config.link.data_channels = 3;
  for (const unsigned channel : {0U, 1U})
    add_fault(config, 100, "router0-node1", channel, Kind::kCut);
  const TrafficRun run(config, {1, 4000, 1000});
  EXPECT_THAT(steps_of(run, "router0-node1", 0), ElementsAre("spare 2 on spare"));
  std::vector<std::string> expected(8, "resend 2 failed");
  expected.emplace_back("down 2 failed");
  EXPECT_EQ(steps_of(run, "router0-node1", 1), expected);
  EXPECT_TRUE(run.fabric.drained());
  EXPECT_GT(run.fabric.defences().of(Defence::kDeadOutput), 3000U);
  EXPECT_THAT(run.traffic.scoreboard().awaited_channels(), ElementsAre(1));
  EXPECT_DOUBLE_EQ(run.traffic.accepted_load(), 2.0 / 3);
}

TEST(Ladder, ASenderThatIsNeverToldGivesUpByItself) {
  FabricConfig config = pair_at(2);
  for (const unsigned channel : {kTask, kRequest, kControlSpare}) {
    add_fault(config, 50, kBack, channel, Kind::kCut);
  }
  add_flip(config, 100, kForth, 0, {0, 1});
  const TrafficRun run(config, {1, 0, 500});
  EXPECT_TRUE(run.fabric.drained());
  const Recovery last = run.fabric.recoveries().back().recovery;
  EXPECT_STREQ(last.cause_name(), "silence");
  EXPECT_EQ(last.detected, 2 * LinkTiming(config.link).ack_timeout());
}

TEST(Campaign, NoScheduleBreaksThePromise) {
  std::array<unsigned, Verdict::kNames.size()> verdicts{};
  for (std::uint64_t number = 0; number < 1000; ++number) {
    const std::string schedule = make_schedule(1, number);
    const PlatformConfig platform = load_schedule(schedule);
    const Verdict verdict = judge(TrafficRun(platform.fabric, platform.traffic.value()));
    ASSERT_NE(verdict.kind, Verdict::Kind::kBroken) << verdict.reason << "\n" << schedule;
    ++verdicts.at(static_cast<std::size_t>(verdict.kind));
  }
  EXPECT_THAT(verdicts, ElementsAre(testing::Gt(800), testing::Gt(0), testing::Gt(0), 0));
}

TEST(Campaign, CallsItBrokenWhenAChannelGoesDownWithAPathLeft) {
  FabricConfig config = pair_at(2);
  for (Cycle at = 100; at < 3000; ++at) {
    for (const unsigned channel : {0U, kSpare}) add_flip(config, at, kForth, channel, {0, 1});
  }
  EXPECT_THAT(judge(TrafficRun(config, {1, 0, 4000})).reason, testing::HasSubstr("a path left"));
}

}  // namespace
}  // namespace star
