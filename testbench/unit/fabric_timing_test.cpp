#include <stdexcept>

#include <gtest/gtest.h>

#include "testbench/unit/fabric_rig.h"

namespace star {
namespace {

Cycle lowest_latency(const Topology& topology, double metres) {
  return TrafficRun(small_fabric(topology, metres), {0.01, 0, 5000}).traffic.latencies().min();
}

double accepted_at_full_load(FabricConfig config, std::optional<unsigned> buffer = std::nullopt) {
  config.router.buffer = buffer;
  const TrafficRun run(config, {1, 2000, 8000});
  EXPECT_TRUE(run.flawless());
  return run.traffic.accepted_load();
}

// A link: context, OMB, the flight, the check, and on fiber three clocks of hold.
TEST(FabricTiming, ALinkTakesThreeClocksBesideFlightAndHold) {
  EXPECT_EQ(lowest_latency(make_pair_topology(), kOnChip), 3U + 1);
  EXPECT_EQ(lowest_latency(make_pair_topology(), 2), 3U + 10 + 3);
  EXPECT_EQ(lowest_latency(make_pair_topology(), 80), 3U + 400 + 3);
}

TEST(FabricTiming, AHopAddsOneClockToItsLink) {
  EXPECT_EQ(lowest_latency(make_binary_tree(2), kOnChip), 4U + 5);
  EXPECT_EQ(lowest_latency(make_binary_tree(2), 2), 16U + 17);
  const TrafficRun run(small_fabric(make_binary_tree(8), kOnChip), {0.0005, 0, 50'000});
  EXPECT_EQ(run.traffic.latencies().percentile(90), 4U + 5 * 5);
}

TEST(FabricTiming, ACleanChannelCarriesAMessageInEveryClockBothWays) {
  for (const double metres : {kOnChip, 2.0, 80.0, kMaxFiberMetres}) {
    EXPECT_EQ(accepted_at_full_load(small_fabric(make_pair_topology(), metres)), 1) << metres;
  }
  for (const double metres : {kOnChip, 2.0, 80.0}) {
    EXPECT_EQ(accepted_at_full_load(small_fabric(make_binary_tree(2), metres)), 1) << metres;
  }
}

TEST(FabricTiming, TheOnChipCreditLoopIsEightClocks) {
  for (const Topology& topology : {make_pair_topology(), make_binary_tree(2)}) {
    for (unsigned buffer = 1; buffer <= 8; ++buffer) {
      EXPECT_EQ(accepted_at_full_load(small_fabric(topology, kOnChip), buffer), buffer / 8.0);
    }
  }
}

TEST(FabricTiming, TheAutomaticBufferIsNoLargerThanNeeded) {
  const FabricConfig config = small_fabric(make_pair_topology(), 2);
  EXPECT_LT(accepted_at_full_load(config, config.buffer() - 1), 1);
}

// Half the nodes send 32 of their 63 parts through each direction of the root.
TEST(FabricTiming, AnOverloadedTreeRunsAtItsRootAndDrains) {
  FabricConfig config = small_fabric(make_binary_tree(64), kOnChip);
  config.router.vcs = 2;
  const double bound = 63.0 / (32 * 32);
  const double accepted = accepted_at_full_load(config, 8);
  EXPECT_GT(accepted, 0.9 * bound);
  EXPECT_LT(accepted, 1.03 * bound);
}

// Were each clock run, this would take hours.
TEST(FabricTiming, IdleTimeIsSkipped) {
  const TrafficRun run(small_fabric(make_binary_tree(8), 2), {1e-10, 0, 400'000'000'000});
  EXPECT_GT(run.traffic.counts().sent, 250U);
  EXPECT_TRUE(run.flawless());
}

TEST(FabricConfig, NamesABadField) {
  FabricConfig config;
  config.router.vcs = 17;
  try {
    const Fabric fabric(config);
    FAIL();
  } catch (const std::invalid_argument& error) {
    EXPECT_STREQ(error.what(), "router.vcs is 17; expected 1 to 16");
  }
}

}  // namespace
}  // namespace star
