#include <filesystem>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/support/command.h"
#include "testbench/support/plant.h"

namespace star {
namespace {

using testing::HasSubstr;

class Vectors : public testing::Test {
 protected:
  /// Gives the goals that they reach.
  nlohmann::json write(const std::string& block, unsigned cycles, unsigned seed = 1) const {
    const CommandResult result = run_starvp({"cosim", block, "--cycles", std::to_string(cycles),
                                             "--seed", std::to_string(seed), "--vectors", folder});
    EXPECT_EQ(result.status, 0) << result.err;
    return result.json["blocks"][block]["coverage"];
  }

  CommandResult replay(const std::string& rtl = STARVP_SOURCE_DIR "/rtl") const {
    return run_command_line({STARVP_SOURCE_DIR "/scripts/replay", folder, rtl});
  }

  /// Icarus starts every register and memory at X, and the testbench takes no X for an answer.
  void expect_replay(const std::string& block, unsigned cycles, unsigned seed,
                     const Words& goals) const {
    const nlohmann::json reached = write(block, cycles, seed);
    for (const std::string& goal : goals) EXPECT_GT(reached.at(goal), 0) << goal;
    const CommandResult result = replay();
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.out,
                HasSubstr(fmt::format("{}: {} clocks replayed, no mismatch\n", block, cycles)));
  }

  const Scratch scratch;
  const std::string folder = scratch.path("my vectors");
};

TEST_F(Vectors, OfSecdedReplayInIcarus) { expect_replay("secded", 5'000, 1, {"miscorrected"}); }

TEST_F(Vectors, OfTheSwitchReplayInIcarus) {
  expect_replay("switch", 80, 4, {"forwarded", "credit_stalls", "orphan", "closed_packet"});
}

TEST_F(Vectors, OfAChannelReplayInIcarus) {
  expect_replay("channel", 400, 5, {"delivered", "replays", "corrected", "spare"});
}

TEST_F(Vectors, OfABundleReplayInIcarus) {
  expect_replay("bundle", 60, 4, {"delivered", "replays", "corrected"});
}

TEST_F(Vectors, OneWrongBitFailsWithItsCycleAndSignal) {
  write("secded", 100);
  std::string text = read_text(folder + "/secded_outputs.hex");
  // The last port on a line is package_o, and the line of cycle 41 is the 42nd.
  char& digit = text.at(42 * text.size() / 100 - 2);
  digit = digit == '0' ? '1' : '0';
  std::ofstream(folder + "/secded_outputs.hex") << text;
  const CommandResult result = replay();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("secded: mismatch in cycle 41 on package_o: RTL 0x"));
}

TEST_F(Vectors, ThatEndEarlyFail) {
  write("secded", 100);
  const std::string inputs = folder + "/secded_inputs.hex";
  std::filesystem::resize_file(inputs, std::filesystem::file_size(inputs) / 2);
  const CommandResult result = replay();
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("the vectors end in cycle 50"));
}

TEST_F(Vectors, ShowARegisterThatHasNoReset) {
  write("channel", 10);
  const std::string rtl = copy_folder(STARVP_SOURCE_DIR "/rtl", scratch.path("rtl"));
  plant(rtl + "/channel/omb.sv", "light_q <= '0;", "light_q <= light_q;");
  const CommandResult result = replay(rtl);
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("mismatch in cycle 0 on ch0.light_o: RTL 0xx, model 0x0"));
}

TEST_F(Vectors, NeedAFolder) {
  const CommandResult none = replay();
  EXPECT_EQ(none.status, 2);
  EXPECT_THAT(none.err, HasSubstr("there is no " + folder));

  const std::string file = scratch.write("a file", "mine");
  const CommandResult result = run_starvp({"cosim", "secded", "--vectors", file});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(file));
  EXPECT_EQ(read_text(file), "mine");
}

}  // namespace
}  // namespace star
