#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/support/waves.h"

namespace star {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;
using testing::StartsWith;

const char* const kBroken = STARVP_BUILD_DIR "/testbench/starvp-broken";

/// Channel 1 is resent, and is then cut and replaced.
const char* const kTree = R"(
topology: {kind: binary_tree, nodes: 2}
link: {data_channels: 2}
traffic: {load: 0.5, warmup: 0, duration: 600 ns}
faults:
  - {at: 200 ns, from: node0, to: router0, channel: 1, kind: flip, bits: [0, 1]}
  - {at: 400 ns, from: node0, to: router0, channel: 1, kind: cut}
)";
const char* const kModelState = "node0-router0.ch1.incoming_selector.state";
const char* const kRtlState =
    "router0-node0.rtl.gen_group[0].i_group.gen_channel[1].i_core.i_incoming_selector.state_q";

class RtlTrace : public testing::Test {
 protected:
  Vcd run(const Words& more, const std::string& platform = kTree) {
    result = run_platform(platform, Words{"--vcd", vcd_path} + more);
    EXPECT_EQ(result.status, 0) << result.err;
    Vcd vcd = through_fst(vcd_path);
    expect_same(vcd, Vcd(read_text(vcd_path)));
    return vcd;
  }

  const Scratch scratch;
  const std::string vcd_path = scratch.path("a.vcd");
  CommandResult result;
};

TEST_F(RtlTrace, AShadowsRegisterChangesInTheSameClocksAsTheModelsState) {
  const Vcd vcd =
      run({"--set", "shadow=[node0-router0]", "--trace", kModelState, "--trace", kRtlState});
  EXPECT_EQ(vcd.history(kRtlState).size(), 7U);
  EXPECT_EQ(vcd.history(kRtlState), vcd.history(kModelState));
}

TEST_F(RtlTrace, RtlThatIsSwappedInShowsWhatTheModelWouldHaveAndLeavesNoFlatModelSignals) {
  const Vcd model = run({"--trace", kModelState, "--trace", "router0.ch1.switch.out1_node1"});
  const Vcd vcd = run({"--set", "rtl=[router0, node0-router0]", "--trace", "*.ch1", "--trace",
                       kRtlState, "--trace", "router0.rtl.plane1.port1"});
  EXPECT_EQ(vcd.history(kRtlState), model.history(kModelState));
  EXPECT_THAT(vcd.codes, Not(Contains(Key(StartsWith("node0-router0.ch1")))));
  EXPECT_THAT(vcd.codes, Not(Contains(Key(StartsWith("router0.ch1")))));

  // The next link is the model's, and takes each package in the clock after the RTL's pins have it.
  const std::string pins = "router0.rtl.plane1.port1.";
  unsigned packages = 0;
  for (Cycle cycle = 0; cycle < 600; ++cycle) {
    const std::uint64_t valid = vcd.number(pins + "out_valid_o", cycle);
    ASSERT_EQ(valid, model.number("router0.ch1.switch.out1_node1.valid", cycle)) << cycle;
    if (valid == 0) continue;
    ++packages;
    ASSERT_EQ(vcd.number(pins + "out_package_o.destination", cycle), 1U);
    ASSERT_EQ(vcd.bits(pins + "out_package_o.payload", cycle),
              vcd.bits("router0-node1.ch1.omb.payload", cycle + 1));
  }
  EXPECT_GT(packages, 200U);
}

TEST_F(RtlTrace, ATriggerOnTheRtlKeepsTheTimeAroundIt) {
  const Vcd vcd = run({"--set", "rtl=[node0-router0]", "--trace", kRtlState, "--trigger", "*.er_o",
                       "--around", "20ns"});
  const Cycle raised = result.json["recoveries"][0]["detected_ns"].get<Cycle>() + 2;
  EXPECT_EQ(vcd.begin, (raised - 20) * kClockPeriod);
  EXPECT_THAT(vcd.rises("router0-node0.rtl.ch1.er_o"), ElementsAre(raised));
  EXPECT_EQ(vcd.text(kRtlState, raised), "awaiting");
}

TEST_F(RtlTrace, ABlockThatDozesThroughAWindowShowsItsValuesAndNoClock) {
  const std::string sparse =
      "topology: {kind: pair}\nlink: {data_channels: 1}\nrtl: [node0-node1]\n"
      "traffic: {load: 1e-3, warmup: 0, duration: 3 us}";
  const Words trace = {"--trace", "*.clk", "--trace", "*.rtl.ch0.tx_ready_o"};
  const std::vector<Cycle> clocks = run(trace, sparse).rises("node0-node1.clk");
  const auto last = std::adjacent_find(clocks.begin(), clocks.end(),
                                       [](Cycle a, Cycle b) { return b > a + 100; });
  ASSERT_NE(last, clocks.end());

  const Vcd vcd = run(trace + Words{"--from", std::to_string(*last + 50) + "ns", "--to",
                                    std::to_string(*last + 100) + "ns"},
                      sparse);
  EXPECT_THAT(vcd.rises("node0-node1.clk"), ElementsAre());
  EXPECT_EQ(vcd.number("node0-node1.rtl.ch0.tx_ready_o", *last + 50), 1U);
}

TEST_F(RtlTrace, TheHopLogIsTheSameWithAndWithoutRtl) {
  const auto hops = [&](const char* rtl) {
    const std::string path = scratch.path("hops.csv");
    EXPECT_EQ(run_platform(kTree, {"--set", rtl, "--hops", path}).status, 0);
    std::istringstream in(read_text(path));
    std::multiset<std::string> rows;
    for (std::string row; std::getline(in, row);) rows.insert(row);
    return rows;
  };
  const std::multiset<std::string> model = hops("rtl=[]");
  EXPECT_GT(model.size(), 1000U);
  EXPECT_TRUE(hops("rtl=[router0]") == model);
  EXPECT_TRUE(hops("rtl=['*']") == model);
}

TEST_F(RtlTrace, AShadowsMismatchWritesTheClocksBeforeItAsAWholeWaveformHasThem) {
  const Words run = {"env",
                     "-C",
                     scratch.path(""),
                     kBroken,
                     "run",
                     scratch.write("a.yaml", kTree),
                     "--json",
                     "a.json",
                     "--set",
                     "shadow=[node0-router0]",
                     "--set",
                     "link.ber=1e-3"};
  const CommandResult broken = run_command_line(run);
  ASSERT_EQ(broken.status, 1) << broken.err;
  const auto mismatch = nlohmann::json::parse(read_text(scratch.path("a.json")))["mismatches"][0];
  const std::string name = mismatch["instance"];
  const std::string signal = mismatch["signal"];
  const Cycle cycle = mismatch["cycle"];
  EXPECT_THAT(broken.err, HasSubstr("gtkwave mismatch-" + name + ".vcd"));

  const Vcd vcd = through_fst(scratch.path("mismatch-" + name + ".vcd"));
  EXPECT_THAT(vcd.rises(name + ".mismatch"), ElementsAre(cycle));
  EXPECT_NE(vcd.bits(name + ".rtl." + signal, cycle), vcd.bits(name + ".model." + signal, cycle));
  run_command_line(run + Words{"--vcd", vcd_path, "--trace", name + ".@(clk|inputs|model|rtl)",
                               "--trigger", name + ".mismatch", "--around", "99ns,1ns"});
  expect_same(vcd, Vcd(read_text(vcd_path)));
}

}  // namespace
}  // namespace star
