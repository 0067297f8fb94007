#include <array>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/support/command.h"
#include "testbench/support/scratch.h"
#include "testbench/support/vcd.h"

namespace star {
namespace {

using testing::HasSubstr;

const char* const kBroken = STARVP_BUILD_DIR "/testbench/starvp-broken";
constexpr std::array kBlocks = {"secded", "switch", "channel", "bundle"};

TEST(Cosim, SecdedAgreesOnEverySingleAndDoubleError) {
  const CommandResult result = run_starvp({"cosim", "secded", "--cycles", "820"});
  ASSERT_EQ(result.status, 0) << result.err;
  const nlohmann::json& block = result.json["blocks"]["secded"];
  EXPECT_EQ(block["compared"], 820);
  EXPECT_EQ(block["coverage"]["single_errors"], 40);
  EXPECT_EQ(block["coverage"]["double_errors"], 780);
  EXPECT_FALSE(result.json["blocks"].contains("switch"));
}

class Block : public testing::TestWithParam<const char*> {};

TEST_P(Block, AgreesForALongRunThatReachesEveryGoal) {
  const std::string name = GetParam();
  const CommandResult result = run_starvp({"cosim", name});
  ASSERT_EQ(result.status, 0) << result.err;
  const nlohmann::json& block = result.json["blocks"][name];
  EXPECT_EQ(block["compared"], name == "bundle" ? 200'000 : 1'000'000);
  EXPECT_EQ(block["mismatches"], 0);
  for (const auto& goal : block["coverage"].items()) EXPECT_GT(goal.value(), 0) << goal.key();
}

TEST(Cosim, TakesEveryBlockUnlessOneIsNamed) {
  const CommandResult result = run_starvp({"cosim", "--cycles", "500"});
  ASSERT_EQ(result.status, 0) << result.err;
  for (const char* name : kBlocks) EXPECT_EQ(result.json["blocks"][name]["compared"], 500);
}

TEST_P(Block, WhenBrokenIsCaughtWithTheCommandThatRepeatsIt) {
  const std::string name = GetParam();
  const CommandResult result =
      run_starvp({"cosim", name, "--seed", "5", "--mismatch-vcd", "/dev/null"}, kBroken);
  ASSERT_EQ(result.status, 1);
  const nlohmann::json& block = result.json["blocks"][name];
  const nlohmann::json& mismatch = block["mismatch"];
  const Cycle cycle = mismatch["cycle"];
  const std::string signal = mismatch["signal"];
  EXPECT_EQ(block["mismatches"], 1);
  EXPECT_EQ(block["compared"], cycle + 1);
  EXPECT_NE(mismatch["rtl"], mismatch["model"]);
  EXPECT_THAT(result.err,
              HasSubstr("mismatch in cycle " + std::to_string(cycle) + " on " + signal));
  for (const char* key : {"rtl", "model", "repeat"}) {
    EXPECT_THAT(result.err, HasSubstr(mismatch[key]));
  }

  const Scratch scratch;
  const std::string repeat = mismatch["repeat"];
  const CommandResult again =
      run_command_line({"sh", "-c", repeat + " --vcd \"$0\"", scratch.path("a.vcd")});
  EXPECT_EQ(again.err.substr(0, again.err.find(repeat)),
            result.err.substr(0, result.err.find(repeat)));
  const Vcd vcd(read_text(scratch.path("a.vcd")));
  EXPECT_EQ(vcd.rises(name + ".mismatch"), std::vector<Cycle>{cycle});
  EXPECT_NE(vcd.bits(name + ".rtl." + signal, cycle), vcd.bits(name + ".model." + signal, cycle));
  EXPECT_EQ(vcd.bits(name + ".rtl." + signal, cycle - 1),
            vcd.bits(name + ".model." + signal, cycle - 1));
}

INSTANTIATE_TEST_SUITE_P(Cosim, Block, testing::ValuesIn(kBlocks),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace star
