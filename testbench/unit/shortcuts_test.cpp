// The fabric leaves out clocks and messages that tell nothing. These tests hold it equal to the
// reference that leaves out none, which is what the RTL is compared with.

#include <cmath>
#include <string>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "star/channel/link_profiles.h"

#include "testbench/campaign/schedule.h"
#include "testbench/unit/fabric_rig.h"

namespace star {
namespace {

std::string observe(const TrafficRun& run) {
  const MessageCounts& counts = run.traffic.counts();
  const ErrorCounts& errors = run.fabric.errors();
  const Histogram& latencies = run.traffic.latencies();
  std::string seen;
  for (const auto& [direction, channel, step] : run.fabric.recoveries()) {
    seen += fmt::format("{} {} {} {} {}\n", direction.name(), channel, step.action_name(),
                        step.detected, step.resumed.value_or(0));
  }
  return seen +
         fmt::format(
             "messages {} {} {} {}\nhops {}\nerrors {} {} {} {} {} {}\ndefences {}\nlatency {}\n",
             counts.sent, counts.delivered, counts.corrupted, counts.duplicated,
             run.fabric.traversals(), errors.corrected, errors.undetected, errors.escaped,
             errors.uncorrectable, errors.resent, errors.link_words_lost,
             fmt::join(run.fabric.defences(), " "), latencies.count() == 0 ? 0 : latencies.mean());
}

void expect_no_change(FabricConfig config, const TrafficConfig& traffic) {
  const std::string fast = observe(TrafficRun(config, traffic));
  config.every_clock = true;
  EXPECT_EQ(fast, observe(TrafficRun(config, traffic)));
}

// The noise is heavy enough for miscorrected contexts, lost reports and leaked credits.
TEST(Shortcuts, ChangeNoResultUnderNoise) {
  for (std::uint64_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomStream random(seed, "test");
    const double ber = random.chance(0.1) ? 0.02 : 6e-3 * random.unit();
    const FabricConfig config = noisy_fabric(random, ber);
    expect_no_change(config, {std::pow(random.unit(), 2), 0, 1500});
  }
}

TEST(Shortcuts, ChangeNoResultUnderFaults) {
  for (std::uint64_t number = 0; number < 150 && !HasFailure(); ++number) {
    const std::string schedule = make_schedule(2, number);
    SCOPED_TRACE(schedule);
    const PlatformConfig platform = load_schedule(schedule);
    expect_no_change(platform.fabric, platform.traffic.value());
  }
}

/// Each tier is of any profile, length and noise, and faults strike anywhere.
FabricConfig mixed_fabric(RandomStream& random) {
  FabricConfig config = noisy_fabric(random, 0);
  if (random.chance(0.5)) config.router.buffer.reset();
  for (const Tier& tier : config.topology.tiers) {
    LinkConfig& link = config.tier_links[tier.name];
    kLinkProfiles.at(random.below(kLinkProfiles.size())).apply_to(link);
    link.medium = random.chance(0.3) ? Medium::kOnChip : Medium::kFiber;
    link.length_metres = random.below(8);
    link.router_latency = 2 * random.below(8);
    link.ber = random.chance(0.3) ? 0 : 2e-3 * std::pow(random.unit(), 3);
  }
  for (unsigned left = random.below(5); left != 0; --left) {
    const std::vector<Direction>& directions = config.topology.directions;
    Fault& fault =
        add_fault(config, random.below(1500), directions[random.below(directions.size())].name(),
                  random.below(3), random.chance(0.5) ? Fault::Kind::kCut : Fault::Kind::kDegrade);
    fault.ber = {0.01 * random.unit(), 0.001 * random.unit(), 0};
    if (random.chance(0.7)) fault.lane = random.below(4);
    if (random.chance(0.5)) fault.duration = 1 + random.below(300);
  }
  return config;
}

TEST(Shortcuts, ChangeNoResultOnLinksOfDifferentKinds) {
  for (std::uint64_t seed = 0; seed < 100 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    RandomStream random(seed, "test");
    const FabricConfig config = mixed_fabric(random);
    const TrafficConfig traffic{std::pow(random.unit(), 2), 0, 1500};
    expect_no_change(config, traffic);
    const TrafficRun run(config, traffic);
    EXPECT_TRUE(run.flawless() || !run.fabric.lossless());
  }
}

}  // namespace
}  // namespace star
