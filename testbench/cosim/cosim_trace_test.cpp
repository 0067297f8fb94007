#include <filesystem>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "star/message/package.h"

#include "testbench/support/waves.h"

namespace star {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

const char* const kBroken = STARVP_BUILD_DIR "/testbench/starvp-broken";

class CosimTrace : public testing::Test {
 protected:
  /// Runs the broken RTL with the scratch folder as the working directory.
  CommandResult run_broken(const Words& arguments) const {
    return run_command_line(
        Words{"env", "-C", scratch.path(""), kBroken, "cosim", "--json", "a.json"} + arguments);
  }

  nlohmann::json mismatch_of(const std::string& block) const {
    return nlohmann::json::parse(read_text(scratch.path("a.json")))["blocks"][block]["mismatch"];
  }

  const Scratch scratch;
  const std::string vcd_path = scratch.path("a.vcd");
};

TEST_F(CosimTrace, ARegisterOfTheRtlShowsItsStatesByNameInStepWithTheModel) {
  const Words run = {"cosim",   "channel",   "--cycles", "20000",
                     "--trace", "*.state_q", "--trace",  "*.model.*@(er_o|rx_down_o)",
                     "--trace", "*.clk",     "--vcd"};
  ASSERT_EQ(run_starvp(run + Words{vcd_path}).status, 0);
  const Vcd vcd = through_fst(vcd_path);
  expect_same(vcd, Vcd(read_text(vcd_path)));
  ASSERT_EQ(run_starvp(run + Words{scratch.path("b.fst")}).status, 0);
  expect_same(vcd, read_fst(scratch.path("b.fst")));

  EXPECT_EQ(vcd.rises("channel.clk").size(), 20'000U);
  std::set<std::string> states;
  for (Cycle cycle = 0; cycle < 20'000; ++cycle) {
    const std::string& state =
        vcd.text("channel.rtl.gen_channel[0].i_core.i_incoming_selector.state_q", cycle);
    states.insert(state);
    ASSERT_EQ(state == "awaiting", vcd.number("channel.model.ch0.er_o", cycle) == 1) << cycle;
    ASSERT_EQ(state == "down", vcd.number("channel.model.ch0.rx_down_o", cycle) == 1) << cycle;
  }
  EXPECT_THAT(states, IsSupersetOf({"accepting", "awaiting", "resuming"}));
}

TEST_F(CosimTrace, APackageShowsInFieldsOnBothSidesAndInsideTheRtl) {
  const std::string out = "plane7.port1.out_package_o";
  const CommandResult result = run_starvp(
      {"cosim", "switch", "--cycles", "3000", "--vcd", vcd_path, "--trace", "*.plane7.port1",
       "--trace", "*.gen_plane[7].i_plane.out_package_o", "--from", "1us"});
  ASSERT_EQ(result.status, 0) << result.err;
  const Vcd vcd = through_fst(vcd_path);
  EXPECT_EQ(vcd.begin, 1'000'000U);
  unsigned packages = 0;
  for (Cycle cycle = 1000; cycle < 3000; ++cycle) {
    if (vcd.number("switch.model.plane7.port1.out_valid_o", cycle) == 0) continue;
    ++packages;
    std::string whole = vcd.bits("switch.model." + out, cycle);
    whole.insert(0, kPackageBits - whole.size(), '0');
    ASSERT_EQ(vcd.number("switch.model." + out + ".destination", cycle),
              std::stoull(
                  whole.substr(kContextBits - kDestinationLsb - kDestinationBits, kDestinationBits),
                  nullptr, 2));
    for (const char* field : {".destination", ".vc", ".last", ".extension", ".payload"}) {
      const std::string& model = vcd.text("switch.model." + out + field, cycle);
      ASSERT_EQ(vcd.text("switch.rtl." + out + field, cycle), model);
      ASSERT_EQ(vcd.text(std::string("switch.rtl.gen_plane[7].i_plane.out_package_o.lane1") + field,
                         cycle),
                model);
    }
  }
  EXPECT_GT(packages, 20U);
}

TEST_F(CosimTrace, AMismatchWritesTheClocksBeforeItAsAWholeWaveformHasThem) {
  // The first seed whose mismatch has a whole window before it.
  CommandResult result;
  std::string seed;
  Cycle cycle = 0;
  for (unsigned next = 1; cycle < 200 && next < 50; ++next) {
    result = run_broken({"channel", "--seed", seed = std::to_string(next)});
    ASSERT_EQ(result.status, 1);
    cycle = mismatch_of("channel")["cycle"];
  }
  const std::string name = "mismatch-channel-seed" + seed;
  const std::string signal = mismatch_of("channel")["signal"];
  EXPECT_THAT(result.err, HasSubstr("gtkwave " + name + ".vcd " + name + ".gtkw"));

  const Vcd vcd = through_fst(scratch.path(name + ".vcd"));
  EXPECT_EQ(vcd.begin, (cycle - 99) * kClockPeriod);
  EXPECT_THAT(vcd.rises("channel.mismatch"), ElementsAre(cycle));
  EXPECT_NE(vcd.bits("channel.rtl." + signal, cycle), vcd.bits("channel.model." + signal, cycle));
  const std::vector<std::string> shown = shown_by(scratch.path(name + ".gtkw"));
  EXPECT_THAT(Words(shown.begin(), shown.begin() + 6),
              IsSupersetOf({"channel.model." + signal, "channel.rtl." + signal}));
  EXPECT_THAT(shown, Contains(testing::EndsWith("i_incoming_selector.state_q")));

  run_broken({"channel", "--seed", seed, "--vcd", vcd_path, "--trigger", "*.mismatch", "--around",
              "99ns,1ns"});
  expect_same(vcd, Vcd(read_text(vcd_path)));
}

TEST_F(CosimTrace, AMismatchsWindowCanBeMovedOrLeftOutAndNeverHidesTheMismatch) {
  const auto files = [&] {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(scratch.path(""))) {
      names.insert(entry.path().filename());
    }
    return names;
  };
  EXPECT_EQ(run_broken({"secded", "--mismatch-vcd", "/dev/null"}).status, 1);
  EXPECT_THAT(files(), ElementsAre("a.json"));
  EXPECT_EQ(run_broken({"secded", "--mismatch-vcd", "b.fst"}).status, 1);
  EXPECT_THAT(files(), ElementsAre("a.json", "b.fst", "b.gtkw"));
  EXPECT_THAT(read_fst(scratch.path("b.fst")).rises("secded.mismatch"),
              ElementsAre(mismatch_of("secded")["cycle"].get<Cycle>()));

  EXPECT_EQ(run_broken({"secded", "--mismatch-vcd", "no/b.vcd"}).status, 2);
  EXPECT_THAT(run_broken({"secded", "--mismatch-vcd", "a.json"}).err, HasSubstr("would overwrite"));
  std::filesystem::create_directory(scratch.path("mismatch-secded-seed1.vcd"));
  const CommandResult blocked = run_broken({"secded"});
  EXPECT_EQ(blocked.status, 1);
  EXPECT_THAT(blocked.err, HasSubstr("no waveform of the mismatch: cannot write"));
}

}  // namespace
}  // namespace star
