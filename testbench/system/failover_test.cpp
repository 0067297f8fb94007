#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/support/command.h"
#include "testbench/support/scratch.h"
#include "testbench/support/vcd.h"

namespace star {
namespace {

using testing::HasSubstr;

const char* const kFailover = STARVP_SOURCE_DIR "/yaml/failover.yaml";

std::string pair_with_cuts(const std::vector<std::string>& channels) {
  std::string platform = "topology: {kind: pair}\ntraffic: {duration: 5 us}\nfaults:\n";
  for (const std::string& channel : channels) {
    platform += "  - {at: 2 us, from: node0, to: node1, kind: cut, channel: " + channel + "}\n";
  }
  return platform;
}

TEST(Failover, EveryStepIsInTheResultsAndInTheWaveform) {
  const Scratch scratch;
  const CommandResult result =
      run_starvp({"run", kFailover, "--vcd", scratch.path("a.vcd"), "--trace", "*.fibers",
                  "--trace", "*.on_spare", "--trace", "*.dark", "--trace", "*.omb.valid"});
  ASSERT_EQ(result.status, 0) << result.err;
  std::vector<std::string> steps;
  for (const nlohmann::json& step : result.json["recoveries"]) {
    steps.push_back(fmt::format("{} {} {}", step["action"].get<std::string>(),
                                step["fibers"].get<int>(),
                                step["resumed_ns"].get<int>() - step["detected_ns"].get<int>()));
  }
  EXPECT_THAT(steps, testing::ElementsAre("resend 2 816", "add_fiber 3 816", "add_fiber 4 816",
                                          "spare 2 816"));

  const Vcd vcd(read_text(scratch.path("a.vcd")));
  const std::string link = "node0-node1.";
  EXPECT_EQ(vcd.number(link + "ch3.omb.fibers", 4000), 2U);
  EXPECT_EQ(vcd.number(link + "ch3.omb.fibers", 6000), 3U);
  EXPECT_EQ(vcd.number(link + "ch3.omb.fibers", 8000), 4U);
  EXPECT_EQ(vcd.rises(link + "ch3.fiber.dark"), std::vector<Cycle>{8000});
  EXPECT_EQ(vcd.rises(link + "ch3.incoming_selector.on_spare"), std::vector<Cycle>{8402});
  EXPECT_EQ(vcd.rises(link + "ch3.outgoing_selector.on_spare"), std::vector<Cycle>{8810});
  EXPECT_EQ(vcd.rises(link + "spare.omb.valid").at(0), 8812U);
  EXPECT_EQ(vcd.number("node1-node0.ch3.omb.fibers", 10'000), 2U);
}

TEST(Failover, WhereNoPathRemainsTheRunSaysSoAndFails) {
  for (const char* load : {"traffic.load=0.1", "traffic.load=0"}) {
    const CommandResult result = run_platform(pair_with_cuts({"3", "spare"}), {"--set", load});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(result.json["outcome"], "failed");
    EXPECT_EQ(result.json["recoveries"].back()["action"], "down");
    EXPECT_THAT(result.err, HasSubstr("no path remains from node0 to node1 on ch3"));
  }
}

// These three bits turn an idle message into the first of a packet.
TEST(Failover, PackagesThatErrorsMakeUpNeitherKeepARunAliveNorHideALoss) {
  const std::string faulty =
      "topology: {kind: binary_tree, nodes: 4}\nfaults: [{kind: flip, bits: [163, 181, 197], rate: "
      "1/us}]\n";
  const CommandResult traffic = run_platform(faulty + "traffic: {duration: 10 us}");
  EXPECT_EQ(traffic.status, 1);
  EXPECT_GT(traffic.json["messages"]["lost"], 0);
  EXPECT_GT(traffic.json["messages"]["corrupted"], 0);
  EXPECT_THAT(traffic.err, testing::Not(HasSubstr("cannot move")));
  const CommandResult program = run_platform(faulty, {"--", STARVP_BUILD_DIR "/examples/ring"});
  EXPECT_EQ(program.status, 0) << program.err;
}

TEST(Failover, AChannelThatNothingNeedsGoesDownWithANote) {
  const CommandResult result = run_platform(pair_with_cuts({"task", "request"}));
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("no path remains from node0 to node1 on request"));
}

TEST(Failover, AProgramSurvivesRandomBurstsAndACutOnEveryLink) {
  const CommandResult result = run_platform(R"(topology: {kind: binary_tree, nodes: 4}
faults: [{kind: burst, duration: 10 ns, rate: 1/ms}, {kind: cut, channel: 1, rate: 1/us}])",
                                            {"--", STARVP_BUILD_DIR "/examples/tour"});
  EXPECT_EQ(result.status, 0) << result.err;
  const nlohmann::json& steps = result.json["recoveries"];
  EXPECT_EQ(std::count_if(steps.begin(), steps.end(),
                          [](const auto& step) { return step["action"] == "spare"; }),
            12);
  EXPECT_GT(steps.size(), 12U);
}

}  // namespace
}  // namespace star
