#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/campaign/rtl_mix.h"
#include "testbench/support/command.h"
#include "testbench/support/scratch.h"

namespace star {
namespace {

using testing::HasSubstr;

const char* const kExample = STARVP_SOURCE_DIR "/yaml/rtl.yaml";
const char* const kTree = STARVP_SOURCE_DIR "/yaml/tree8.yaml";
const char* const kTour = STARVP_BUILD_DIR "/examples/tour";
const char* const kCases = STARVP_BUILD_DIR "/testbench/portals_cases";
const char* const kStarvp = STARVP_BUILD_DIR "/bin/starvp";
const char* const kBroken = STARVP_BUILD_DIR "/testbench/starvp-broken";

/// The tour's large put crosses the root from 16 to 20 us, and its get from 22 to 25.
const char* const kFaultyTree = R"(
topology: {kind: binary_tree, nodes: 8}
link: {ber: 1e-5}
faults:
  - {at: 2 us, from: router3, to: node0, channel: task, kind: burst, duration: 20 ns}
  - {at: 16 us, from: router1, to: router0, channel: 3, kind: flip, bits: [0, 1]}
  - {at: 17 us, from: router1, to: router0, channel: 3, kind: degrade, ber: [0.1, 0, 0]}
  - {at: 18 us, from: router1, to: router0, channel: 3, kind: cut}
  - {at: 22 us, from: node7, to: router6, channel: 5, kind: stuck, fiber: 1}
  - {kind: flip, bits: [41, 42], rate: 2/ms}
)";

TEST(RtlRun, AProgramOnAFaultyTreeRunsAlikeWithNoRtlOneRouterAndAll) {
  const CommandResult model = run_platform(kFaultyTree, {"--", kTour});
  ASSERT_EQ(model.status, 0) << model.err;
  EXPECT_THAT(model.out, HasSubstr("all data checked on 8 ranks"));
  EXPECT_FALSE(model.json["host"].contains("rtl"));
  EXPECT_GT(model.json["errors"]["resent"], 0);
  std::set<std::string> actions;
  for (const auto& step : model.json["recoveries"]) actions.insert(step["action"]);
  EXPECT_THAT(actions, testing::ElementsAre("add_fiber", "resend", "spare"));

  for (const auto& [glob, blocks] : {std::pair{"router0", 1U}, {"'*'", 7U + 2 * 14}}) {
    const CommandResult rtl =
        run_platform(kFaultyTree, {"--set", std::string("rtl=") + glob, "--", kTour});
    EXPECT_EQ(rtl.out, model.out) << glob;
    EXPECT_EQ(simulated_part(rtl.json), simulated_part(model.json)) << glob;
    EXPECT_EQ(rtl.json["host"]["rtl"].size(), blocks);
  }
}

TEST(RtlRun, MixesOfSwappedAndShadowedBlocksChangeNoResult) {
  for (std::uint64_t number = 0; number < 24; ++number) {
    const RtlMix mix = make_rtl_mix(1, number);
    EXPECT_EQ(compare_with_model(mix), "") << mix.describe();
  }
}

TEST(RtlRun, WeightsShareAnOutputAsInTheModel) {
  const char* const weighted = R"(
topology: {kind: binary_tree, nodes: 4}
link: {data_channels: 1}
classes: [{name: a, weight: 5}, {name: b, weight: 2}]
traffic:
  warmup: 200 ns
  duration: 1 us
  jobs: [{class: a, nodes: [0, 2], load: 1, length: 3}, {class: b, nodes: [1, 3], load: 1}]
)";
  EXPECT_EQ(compare_with_model({weighted, {}, {"rtl=router1", "shadow=router2"}}), "");
  const nlohmann::json jobs = run_platform(weighted, {"--set", "rtl=router?"}).json["jobs"];
  EXPECT_NEAR(jobs[0]["accepted_load"], 5.0 / 7, 0.01);
  EXPECT_NEAR(jobs[1]["accepted_load"], 2.0 / 7, 0.01);
}

TEST(RtlRun, APackageOnAControlChannelWaitsForAReportInItsClock) {
  const RtlMix mix{R"(
topology: {kind: pair}
memory: {pems: [node0], nodes: [node1]}
transfers: [{op: read, from: node0, to: node1, size: 16 B, repeat: 32}]
faults:
  - {at: 2 ns, from: node1, to: node0, channel: 0, kind: flip, bits: [0, 1]}
  - {at: 2 ns, from: node1, to: node0, channel: 1, kind: flip, bits: [0, 1]}
)",
                   {},
                   {"rtl='*'"}};
  EXPECT_EQ(compare_with_model(mix), "");
}

TEST(RtlRun, ResultsSayWhichBlocksWereRtl) {
  const CommandResult result = run_starvp({"run", kExample});
  ASSERT_EQ(result.status, 0) << result.err;
  const nlohmann::json& blocks = result.json["host"]["rtl"];
  EXPECT_EQ(blocks.size(), 4U);
  for (const char* name : {"router3", "node0-router3", "router3-node0"}) {
    EXPECT_EQ(blocks[name]["mode"], "swap") << name;
  }
  EXPECT_EQ(blocks["router0"]["mode"], "shadow");
  EXPECT_GE(blocks["router0"]["clocks"], result.json["simulated_ns"]);
  EXPECT_THAT(result.out, HasSubstr("rtl         1 router and 1 link;"));
  EXPECT_THAT(result.out, HasSubstr("shadow      1 router and 0 links;"));
}

TEST(RtlRun, SwappedRtlLeavesOutIdleTimeAndStaysExact) {
  const char* const platform = R"(
topology: {kind: binary_tree, nodes: 2}
router: {vcs: 3, packet_timeout: 1001 ns}
memory: {pems: [node0], nodes: [node1]}
transfers:
  - {op: write, from: node0, to: node1, size: 4 KiB}
  - {op: read, from: node0, to: node1, size: 4 KiB, at: 100 ms}
faults:
  - {at: 50 ms, from: node0, to: router0, kind: cut}
)";
  const CommandResult rtl = run_platform(platform, {"--set", "rtl='*'"});
  ASSERT_EQ(rtl.status, 0) << rtl.err;
  EXPECT_EQ(simulated_part(rtl.json), simulated_part(run_platform(platform).json));
  EXPECT_GT(rtl.json["simulated_ns"], 100'000'000);
  for (const auto& block : rtl.json["host"]["rtl"]) EXPECT_LT(block["clocks"], 100'000);
}

TEST(RtlRun, TheHopLogIsTheSameWithRtl) {
  const Scratch scratch;
  const auto log = [&](const std::string& rtl) {
    const std::string path = scratch.path("hops.csv");
    run_starvp({"run", kExample, "--set", "shadow=[]", "--set", "rtl=" + rtl, "--set",
                "link.data_channels=2", "--set", "traffic.load=0.3", "--hops", path});
    std::multiset<std::string> rows;
    std::istringstream text(read_text(path));
    for (std::string row; std::getline(text, row);) rows.insert(row);
    return rows;
  };
  const auto model = log("[]");
  EXPECT_GT(model.size(), 10'000U);
  EXPECT_TRUE(log("[router3, router1, node0-router3, router1-router3]") == model);
}

/// The place and the pin at which starvp-broken spoils the data of one program.
struct Spoiler {
  const char* place;
  const char* pin;
};

class BrokenRtl : public testing::TestWithParam<Spoiler> {
 protected:
  static CommandResult run(const char* starvp, const std::string& key) {
    return run_starvp(
        {"run", kTree, "--set", key + "=" + GetParam().place, "--mismatch-vcd", "/dev/null", "-n",
         "2", "--", kCases, "a_put_of_one_byte_over_and_over_arrives_whole"},
        starvp);
  }
};

TEST_P(BrokenRtl, SpoilsTheDataThatItCarries) {
  const CommandResult good = run(kStarvp, "rtl");
  EXPECT_EQ(good.status, 0) << good.err;
  EXPECT_EQ(good.json["nic"]["crc_errors"], 0);
  const CommandResult broken = run(kBroken, "rtl");
  EXPECT_EQ(broken.status, 1);
  EXPECT_GT(broken.json["nic"]["crc_errors"], 0);
}

TEST_P(BrokenRtl, AsAShadowHarmsNothingAndIsReported) {
  const CommandResult good = run(kStarvp, "shadow");
  EXPECT_EQ(good.status, 0) << good.err;
  const CommandResult broken = run(kBroken, "shadow");
  EXPECT_EQ(broken.status, 1);
  EXPECT_EQ(broken.json["nic"], good.json["nic"]);
  EXPECT_EQ(broken.json["simulated_ns"], good.json["simulated_ns"]);

  ASSERT_EQ(broken.json["mismatches"].size(), 1U);
  const nlohmann::json& mismatch = broken.json["mismatches"][0];
  const std::string signal = mismatch["signal"];
  EXPECT_EQ(mismatch["instance"], GetParam().place);
  EXPECT_THAT(signal, HasSubstr(GetParam().pin));
  EXPECT_EQ(broken.json["host"]["rtl"][GetParam().place]["clocks"],
            mismatch["cycle"].get<int>() + 1);
  EXPECT_THAT(broken.err, HasSubstr(std::string(GetParam().place) + ": mismatch in cycle " +
                                    mismatch["cycle"].dump() + " on " + signal));
}

INSTANTIATE_TEST_SUITE_P(RtlRun, BrokenRtl,
                         testing::Values(Spoiler{"router3", "port1.out_package_o"},
                                         Spoiler{"node0-router3", "ch0.fiber0.fibers_o"}),
                         [](const auto& test) { return test.index == 0 ? "router" : "link"; });

}  // namespace
}  // namespace star
