#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/support/waves.h"

namespace star {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

const char* const kFailover = STARVP_SOURCE_DIR "/yaml/failover.yaml";
const char* const kSelector = "node0-node1.ch3.incoming_selector.";
const char* const kShortRun = "topology: {kind: binary_tree, nodes: 2}\ntraffic: {duration: 1 us}";

class Trace : public testing::Test {
 protected:
  const Scratch scratch;
  const std::string vcd_path = scratch.path("a.vcd");
  const std::string selector = kSelector;
};

TEST_F(Trace, AFailoverShowsByNameAndIsTheSameThroughVcd2FstAndAsFst) {
  const Words run = {"run", kFailover, "--trace", "node0-node1.@(ch3|spare)", "--vcd"};
  const CommandResult result = run_starvp(run + Words{vcd_path});
  ASSERT_EQ(result.status, 0) << result.err;
  const Vcd vcd = through_fst(vcd_path);
  expect_same(vcd, Vcd(read_text(vcd_path)));
  ASSERT_EQ(run_starvp(run + Words{scratch.path("b.fst")}).status, 0);
  expect_same(vcd, read_fst(scratch.path("b.fst")));

  ASSERT_EQ(result.json["recoveries"].size(), 4U);
  for (const nlohmann::json& step : result.json["recoveries"]) {
    const Cycle detected = step["detected_ns"];
    const Cycle resumed = step["resumed_ns"];
    EXPECT_EQ(vcd.text(selector + "state", detected + 1), "accepting");
    EXPECT_EQ(vcd.text(selector + "state", detected + 2), "awaiting");
    EXPECT_EQ(vcd.text(selector + "step", detected + 2), step["action"]);
    EXPECT_EQ(vcd.text(selector + "cause", detected + 2), step["cause"]);
    EXPECT_EQ(vcd.text(selector + "state", resumed), "resuming");
    EXPECT_EQ(vcd.text(selector + "step", resumed + 1), "none");
    EXPECT_EQ(vcd.text("node0-node1.ch3.edc_pipe.status", detected),
              step["action"] == "spare" ? "dark" : "uncorrectable");
  }
  EXPECT_THAT(
      vcd.history("node0-node1.spare.omb.sending"),
      ElementsAre(Pair(0, "idle"), Pair(8'811'000, "marker"), Pair(8'812'000, "replay"),
                  Pair(testing::_, "idle"), Pair(testing::_, "package"), Pair(testing::_, "idle")));
  EXPECT_EQ(vcd.text(selector + "extension", 1000), "raw_bytes");
}

TEST_F(Trace, ATriggerKeepsWhatTheWholeRunHasThereAndASaveFileShowsAllOfIt) {
  const Words run = {"run", kFailover, "--trace", "*.ch3.incoming_selector", "--vcd"};
  const CommandResult result = run_starvp(run + Words{vcd_path, "--trigger", "*.er"});
  EXPECT_THAT(result.err, HasSubstr("holds 1902 ns to 2902 ns, around " + selector + "er at 2402"));
  const CommandResult whole = run_starvp(run + Words{scratch.path("whole.vcd")});
  EXPECT_EQ(simulated_part(result.json), simulated_part(whole.json));

  const Vcd vcd = through_fst(vcd_path);
  const Vcd all(read_text(scratch.path("whole.vcd")));
  EXPECT_EQ(vcd.begin, 1'902'000U);
  EXPECT_EQ(vcd.end, 2'902'000U);
  for (const auto& [name, code] : all.codes) {
    for (Cycle cycle = 1902; cycle <= 2902; ++cycle) {
      ASSERT_EQ(vcd.text(name, cycle), all.text(name, cycle)) << name << " in " << cycle;
    }
  }
  const std::vector<std::string> shown = shown_by(scratch.path("a.gtkw"));
  EXPECT_EQ(shown.at(0), selector + "er");
  EXPECT_EQ(shown.size(), vcd.codes.size() + 1);
  for (const std::string& name : shown) EXPECT_EQ(vcd.codes.count(name), 1U) << name;
}

TEST_F(Trace, TakesAWindowAndATriggerOnAState) {
  const Words run = {"run", kFailover, "--trace", "*.ch3.*.state", "--vcd", vcd_path};
  EXPECT_THAT(run_starvp(run + Words{"--from", "1 us", "--to", "1500.25ns"}).err,
              HasSubstr("holds 1000 ns to 1500.250 ns\n"));
  EXPECT_THAT(run_starvp(run + Words{"--trigger", "*.step=add_fiber", "--from", "5us", "--around",
                                     "2ns,1us"})
                  .err,
              HasSubstr("holds 6400 ns to 7402 ns"));
}

TEST_F(Trace, SaysWhenATriggerOrAWindowCatchesNothing) {
  const CommandResult never = run_platform(kShortRun, {"--vcd", vcd_path, "--trigger", "*.er"});
  EXPECT_EQ(never.status, 0);
  EXPECT_THAT(never.err, HasSubstr("--trigger '*.er' never fired"));
  EXPECT_THAT(run_platform(kShortRun, {"--vcd", vcd_path, "--from", "1ms"}).err,
              HasSubstr("before --from"));
}

TEST_F(Trace, ReplacesItsOwnSaveFileAndNoOther) {
  const auto run = [&](const char* glob) {
    return run_platform(kShortRun, {"--vcd", vcd_path, "--trace", glob}).err;
  };
  run("node0-router0.ch0.*.er");
  run("node0-router0.ch0.*.down");
  EXPECT_THAT(shown_by(scratch.path("a.gtkw")),
              ElementsAre("node0-router0.ch0.incoming_selector.down"));
  scratch.write("a.gtkw", "[*] my own view\n");
  EXPECT_THAT(run("*.er"), HasSubstr("a.gtkw was not written by starvp, and is kept"));
  EXPECT_EQ(read_text(scratch.path("a.gtkw")), "[*] my own view\n");
}

TEST_F(Trace, BadOptionsGiveStatus2AndLeaveNoFile) {
  const std::vector<std::pair<Words, std::string>> cases = {
      {{"--vcd", vcd_path, "--trigger", "er"}, "names look like node0-router0.ch0."},
      {{"--vcd", vcd_path, "--trigger", "*.step=fiber"}, "one of none, resend, add_fiber"},
      {{"--vcd", vcd_path, "--from", "5"}, "--from: expected a time"},
      {{"--vcd", vcd_path, "--from", "2us", "--to", "1us"}, "is before --from"},
      {{"--vcd", vcd_path, "--trigger", "*.er", "--around", "1ns,"}, "--around: expected a time"},
      {{"--vcd", vcd_path, "--around", "1ns"}, "--around requires --trigger"},
      {{"--vcd", scratch.path("a.fst"), "--trace", "x"}, "matches no signal"},
      {{"--to", "1us"}, "none is given"},
      {{"--vcd", vcd_path, "--hops", vcd_path}, "would overwrite"},
      {{"--hops", vcd_path, "--follow", "src=node0"}, "the columns are message, packet"},
      {{"--hops", vcd_path, "--follow", "resends>x"}, "expected a whole number"}};
  for (const auto& [options, message] : cases) {
    const CommandResult result = run_platform(kShortRun, options);
    EXPECT_EQ(result.status, 2) << message;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
  EXPECT_TRUE(std::filesystem::is_empty(scratch.path("")));
}

}  // namespace
}  // namespace star
