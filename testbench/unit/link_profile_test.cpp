#include <cmath>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/unit/link_rig.h"

namespace star {
namespace {

using testing::ElementsAre;

// In GB/s: lanes, their rate, the encoding and the frame.
constexpr double kBxi = 4 * 25.278125 / 8 * 64 / 66 * 64 / 72;
constexpr double kSeaStar = 12 * 3.2 / 8 * 8 / 10 * 64 / 89;
constexpr double kOneMessage = 16.0 / 20'000;

/// A pair in which both directions of the data channel have each of these faults.
FabricConfig faulty_pair(const std::string& link, const std::vector<std::string>& faults) {
  std::string text = kPair + "link: {" + link + "}\nfaults:\n";
  for (const std::string& fault : faults) {
    text += fmt::format(
        "  - {{from: node0, to: node1, {0}}}\n  - {{from: node1, to: node0, {0}}}\n", fault);
  }
  return fabric_of(text);
}

/// Those of node0's direction, as "drop_lanes 3".
std::vector<std::string> steps_of(const FabricConfig& config) {
  std::vector<std::string> steps;
  for (const auto& [direction, channel, step] :
       TrafficRun(config, {1, 0, 10'000}).fabric.recoveries()) {
    if (direction.from.instance != 0) continue;
    steps.push_back(fmt::format("{} {}", step.action_name(), step.lanes));
  }
  return steps;
}

TEST(LinkProfiles, PayloadBandwidthIsTheClosedForm) {
  for (const std::string& topology : {kPair, tree_of(2)}) {
    for (const char* length : {"0 m", "200 m"}) {
      const auto rate = [&](const char* profile) {
        return payload_rate(fabric_of(
            fmt::format("{}link: {{profile: {}, length: {}}}", topology, profile, length)));
      };
      EXPECT_NEAR(rate("bxi"), kBxi, kOneMessage) << topology << length;
      EXPECT_NEAR(rate("seastar"), kSeaStar, kOneMessage) << topology << length;
    }
  }
}

TEST(LinkProfiles, AnySettingsGiveTheirClosedForms) {
  RandomStream random(1, "test");
  for (unsigned trial = 0; trial < 40; ++trial) {
    const unsigned lanes = 1 + random.below(8);
    const unsigned rate = 3 + random.below(40);
    const unsigned payload = 16 * (1 + random.below(16));
    const unsigned size = payload + random.below(20);
    const unsigned metres = 1 + random.below(20);
    const unsigned latency = 2 * random.below(50);
    const std::string link = fmt::format(
        "link: {{protocol: serial, data_channels: 1, lanes: {}, lane_rate: {} Gb/s, encoding: "
        "128b/130b, frame_payload: {} B, frame_size: {} B, length: {} m, router_latency: {} ns}}",
        lanes, rate, payload, size, metres, latency);
    SCOPED_TRACE(link);
    const FabricConfig config = fabric_of(tree_of(2) + link);
    const double frame_ns = 8.0 * size * 130 / 128 / (lanes * rate);
    EXPECT_NEAR(payload_rate(config), std::min(16.0, payload / frame_ns), 2 * kOneMessage);
    EXPECT_EQ(TrafficRun(config, {0.001, 0, 20'000}).traffic.latencies().min(),
              2 * (3 + 5 * metres + std::ceil(frame_ns)) + 1 + latency);
  }
}

// A frame takes 5.9 ns on BXI and 23.2 ns on SeaStar.
TEST(LinkProfiles, ZeroLoadLatencyIsTheClosedForm) {
  const auto latency = [](const std::string& text) {
    return TrafficRun(fabric_of(text), {0.001, 0, 20'000}).traffic.latencies().min();
  };
  EXPECT_EQ(latency(kPair + "link: {profile: bxi}"), 3U + 10 + 6);
  EXPECT_EQ(latency(tree_of(2) + "link: {profile: bxi}"), 2 * (3U + 10 + 6) + 1 + 130);
  EXPECT_EQ(latency(kPair + "link: {profile: seastar}"), 3U + 10 + 24);
  EXPECT_EQ(latency(tree_of(2) + "link: {profile: seastar}"), 2 * (3U + 10 + 24) + 1 + 4);
}

TEST(LinkProfiles, AProfileIsNothingButItsSettings) {
  EXPECT_EQ(fabric_of(kPair + "link: {profile: seastar}").link,
            fabric_of(kPair +
                      "link: {protocol: serial, data_channels: 1, lanes: 12, lane_rate: 3.2 Gb/s, "
                      "encoding: 8b/10b, frame_payload: 64 B, frame_size: 89 B, fall_back: none, "
                      "router_latency: 4 ns}")
                .link);
}

// The report and the replay each cross the link, and the replay's marker takes a message's time.
TEST(LinkProfiles, OneFlippedBitIsResentInARoundTrip) {
  const TrafficRun run(
      faulty_pair("profile: bxi, length: 10 m", {"at: 1 us, kind: flip, bits: [7]"}), {1, 0, 3000});
  EXPECT_TRUE(run.flawless());
  EXPECT_EQ(run.fabric.errors().corrected, 0U);
  EXPECT_EQ(run.fabric.errors().uncorrectable, 2U);
  ASSERT_EQ(run.fabric.recoveries().size(), 2U);
  const Recovery step = run.fabric.recoveries().front().recovery;
  EXPECT_EQ(step.resumed.value_or(0) - step.detected, 2 * (50U + 6) + 10);
  EXPECT_NEAR(run.fabric.errors().resent / 2.0, (2 * (50 + 6) + 8) * kBxi / 16, 3);
}

TEST(LinkProfiles, ErrorsComeWithTheBitsOnTheWireAndLoseNothing) {
  constexpr double kClocks = 200'000;
  constexpr double kChannels = 2 * 3;  // Both ways, with the control channels and no spares.
  const TrafficRun run(fabric_of(kPair + "link: {profile: seastar, ber: 5e-5}"), {1, 0, 200'000});
  const double expected = kChannels * kClocks * 12 * 3.2 * 5e-5;
  EXPECT_NEAR(run.fabric.errors().uncorrectable, expected, 4 * std::sqrt(expected));
  EXPECT_EQ(run.fabric.errors().corrected + run.fabric.errors().undetected, 0U);
  EXPECT_TRUE(run.flawless());
  EXPECT_LT(run.traffic.accepted_load() * 16, 0.9 * kSeaStar);
}

TEST(LinkProfiles, BxiGoesOnWithTheLanesThatAreLeft) {
  std::vector<std::string> faults;
  std::vector<std::string> steps;
  for (const unsigned lane : {1, 3, 0}) {
    faults.push_back(fmt::format("at: {} us, kind: cut, lane: {}", 1 + faults.size(), lane));
    const unsigned left = 4 - faults.size();
    steps.push_back(fmt::format("drop_lanes {}", left));
    const FabricConfig config = faulty_pair("profile: bxi", faults);
    EXPECT_EQ(steps_of(config), steps);
    EXPECT_NEAR(payload_rate(config), kBxi * left / 4, kOneMessage);
  }
  faults.emplace_back("at: 4 us, kind: cut, lane: 2");
  EXPECT_EQ(steps_of(faulty_pair("profile: bxi", faults)).back(), "down 1");
}

TEST(LinkProfiles, BxiHalvesItsRateWhenErrorsPersistOnAllLanes) {
  const FabricConfig config =
      faulty_pair("profile: bxi", {"at: 1 us, kind: degrade, ber: [1e-4, 0]"});
  EXPECT_THAT(steps_of(config), ElementsAre("resend 4", "half_rate 4"));
  EXPECT_NEAR(payload_rate(config), kBxi / 2, kOneMessage);
}

TEST(LinkProfiles, BxiDropsALaneOnWhichErrorsPersist) {
  const FabricConfig config =
      faulty_pair("profile: bxi", {"at: 1 us, kind: degrade, lane: 2, ber: 1e-3"});
  EXPECT_THAT(steps_of(config), ElementsAre("resend 4", "drop_lanes 3"));
  EXPECT_NEAR(payload_rate(config), kBxi * 3 / 4, kOneMessage);
}

TEST(LinkProfiles, WithNoSpareAndNoFallBackALastingFaultTakesTheLinkDown) {
  for (const FabricConfig& config :
       {faulty_pair("profile: seastar", {"at: 1 us, kind: cut, lane: 5"}),
        faulty_pair("profile: bxi", {"at: 1 us, kind: cut"})}) {
    const std::vector<std::string> steps = steps_of(config);
    ASSERT_EQ(steps.size(), kMaxReplays + 1);
    EXPECT_THAT(steps[kMaxReplays - 1], testing::StartsWith("resend"));
    EXPECT_THAT(steps.back(), testing::StartsWith("down"));
  }
}

}  // namespace
}  // namespace star
