#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/unit/link_rig.h"

namespace star {
namespace {

using testing::HasSubstr;

const char* const kMixed =
    "link: {length: 2 m, data_channels: 1, tiers: {router: {length: 30 m}, node: {medium: "
    "on_chip}}}\n";

LinkConfig link_named(const FabricConfig& config, const std::string& name) {
  return config.link_of(find_direction(config, name));
}

// A link takes 3 clocks beside its flight and hold, and a router one. With 8 nodes, one message in
// seven turns at the first router, two at the second and four at the root.
TEST(LinkTiers, ZeroLoadLatencyIsTheSumOverThePath) {
  constexpr Cycle kOnAChip = 3 + 1;
  constexpr Cycle kCable = 3 + 30 * 5 + 3;
  const TrafficRun run(fabric_of(tree_of(8) + kMixed), {0.0005, 0, 200'000});
  EXPECT_EQ(run.traffic.latencies().min(), 2 * kOnAChip + 1);
  EXPECT_EQ(run.traffic.latencies().percentile(30), 2 * kOnAChip + 2 * kCable + 3);
  EXPECT_EQ(run.traffic.latencies().percentile(90), 2 * kOnAChip + 4 * kCable + 5);
}

// BXI's link: 3 clocks, 50 of cable, 6 for a frame and 65 at each of its two router ports.
TEST(LinkTiers, ProfilesMixInOneFabric) {
  const FabricConfig config = fabric_of(
      tree_of(4) + "link: {data_channels: 1, tiers: {router: {profile: bxi, length: 10 m}}}");
  const TrafficRun run(config, {0.0005, 0, 100'000});
  EXPECT_EQ(run.traffic.latencies().min(), 2 * 16U + 1);
  EXPECT_EQ(run.traffic.latencies().percentile(90), 2 * 16U + 2 * (3 + 50 + 6 + 130) + 3);
}

TEST(LinkTiers, EachLinkHasItsOwnRoundTripOfCredits) {
  const FabricConfig config = fabric_of(tree_of(4) + kMixed);
  const Fabric fabric(config);
  for (const Direction& direction : config.topology.directions) {
    EXPECT_EQ(fabric.flow().gates.credits(fabric.ports().port(direction.from, 0)),
              direction.tier == 0 ? 8U : 2 * 150U + 9);
  }
  // This load fills two thirds of each long link.
  EXPECT_NEAR(TrafficRun(config, {0.5, 1000, 10'000}).traffic.accepted_load(), 0.5, 0.01);
  const TrafficRun overloaded(config, {1, 0, 3000});
  EXPECT_EQ(overloaded.fabric.defences(), DefenceCounts{});
}

TEST(LinkTiers, EachLinkClimbsItsOwnLadderInItsOwnTime) {
  FabricConfig config = fabric_of(tree_of(4) + kMixed);
  for (const Cycle at : {1000, 2000}) {
    add_flip(config, at, "node0-router1", 0, {0, 1});
    add_flip(config, at + 100, "router1-router0", 0, {0, 1});
  }
  const TrafficRun run(config, {0.5, 0, 4000});
  EXPECT_TRUE(run.flawless());
  std::vector<std::string> steps;
  for (const auto& [direction, channel, step] : run.fabric.recoveries()) {
    steps.push_back(std::string(step.action_name()) + " " +
                    std::to_string(step.resumed.value_or(0) - step.detected));
  }
  EXPECT_THAT(steps, testing::ElementsAre("resend 12", "resend 316", "spare 12", "add_fiber 316"));
}

TEST(LinkTiers, OnlyTheNoisyTierHasErrors) {
  const TrafficRun run(fabric_of(tree_of(4) + "link: {tiers: {router: {ber: 1e-4}}}"),
                       {0.1, 0, 3000});
  ASSERT_FALSE(run.fabric.recoveries().empty());
  for (const NamedRecovery& step : run.fabric.recoveries()) EXPECT_EQ(step.direction.tier, 1U);
}

TEST(LinkTiers, WhatATierLeavesOutComesFromTheLink) {
  const std::string text =
      tree_of(4) + "link: {profile: seastar, ber: 1e-9, tiers: {router: {lanes: 6, length: 9 m}}}";
  const LinkConfig link = link_named(fabric_of(text), "router0-router1");
  EXPECT_EQ(link.ber, 1e-9);
  EXPECT_EQ(link.serial.value().lanes, 6U);
  EXPECT_EQ(link.serial.value().lane_rate, 3.2e9);

  const auto with = [&](const char* assignment) {
    return link_named(fabric_of(text, {assignment}), "router0-router1");
  };
  EXPECT_EQ(with("link.tiers.router.length=5 m").length_metres, 5);
  EXPECT_EQ(with("link.tiers.router.length=5 m").serial.value().lanes, 6U);
  EXPECT_EQ(with("link.tiers.router={length: 5 m}").serial.value().lanes, 12U);
  EXPECT_FALSE(with("link.tiers.router={profile: star}").serial);
}

TEST(LinkTiers, ATierThatIsOnChipByDefaultStaysSoUnlessItSaysOtherwise) {
  FabricConfig config = small_fabric(make_binary_tree(4), 2);
  config.topology.tiers[0].on_chip = true;
  EXPECT_EQ(link_named(config, "node0-router1").medium, Medium::kOnChip);
  EXPECT_EQ(link_named(config, "router0-router1").medium, Medium::kFiber);
  config.tier_links["node"] = config.link;
  EXPECT_EQ(link_named(config, "node0-router1").medium, Medium::kFiber);
  config.tier_links["nodes"] = config.link;
  EXPECT_THROW(config.validate(), std::invalid_argument);
}

TEST(LinkTiers, MistakesAreNamed) {
  const std::string cut = "\nfaults: [{at: 0, from: node0, to: router1, kind: ";
  for (const auto& [text, expected] : std::vector<std::pair<std::string, std::string>>{
           {"link: {tiers: {rack: {ber: 0}}}",
            "link.tiers.rack: unknown tier; this topology has node, router"},
           {"link: {tiers: {node: {lenght: 1 m}}}", "did you mean 'length'"},
           {"link: {tiers: {node: {data_channels: 1}}}", "data_channels: unknown key"},
           {"link: {tiers: {node: 3}}", "link.tiers.node: expected a mapping"},
           {"link: {lanes: 2}", "link.lanes: only a serial link has this"},
           {"link: {profile: bxi, encoding: 10b/8b}", "as in 8b/10b"},
           {"link: {profile: bxi, frame_payload: 128 B}", "link.frame_size is 72; expected 128"},
           {"link: {router_latency: 3 ns}", "an even number"},
           {"link: {tiers: {router: {length: 200 m, router_latency: 100 ns}}}",
            "link.tiers.router has a round trip of 2209 messages"},
           {"link: {profile: bxi}" + cut + "cut, lane: 4}]", "from 0 to 3"},
           {"link: {profile: bxi}" + cut + "cut, channel: spare}]", "has no spares"},
           {"link: {profile: bxi}" + cut + "stuck, fiber: 0}]", "with a `lane`"},
           {"link: {tiers: {router: {profile: bxi}}}" + cut + "cut, lane: 0}]",
            "only a serial link has lanes"},
           {"link: {profile: bxi}\nrtl: [node0-router1]", "the link is serial"},
           {"link: {tiers: {node: {medium: on_chip}}}\nrtl: [router1]",
            "8 to 29 credits and the RTL one number for all: set router.buffer to 29"},
       }) {
    EXPECT_THAT(refusal_of(tree_of(4) + text), HasSubstr(expected));
  }
}

}  // namespace
}  // namespace star
