#include <filesystem>
#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/support/command.h"
#include "testbench/support/scratch.h"

namespace star {
namespace {

using testing::HasSubstr;

const char* const kIsolation = STARVP_SOURCE_DIR "/scripts/isolation";

TEST(Isolation, NoOtherPlaneOfTheSwitchReachesTheTaskPlane) {
  const CommandResult result = run_command_line({kIsolation});
  EXPECT_EQ(result.status, 0) << result.out << result.err;
  EXPECT_THAT(result.out, HasSubstr(": 0 of the "));
}

TEST(Isolation, PlantedPathsAreFound) {
  const Scratch scratch;
  std::filesystem::copy(STARVP_SOURCE_DIR "/rtl", scratch.path("rtl"),
                        std::filesystem::copy_options::recursive);
  std::string source = read_text(scratch.path("rtl/switch/bundle_switch.sv"));
  const auto plant = [&](const std::string& before, const std::string& addition) {
    const std::size_t place = source.find(before);
    ASSERT_NE(place, std::string::npos) << before;
    source.insert(place + before.size(), addition);
  };
  // One payload bit, whose only way out is through a queue's memory; and the table's registers.
  plant("(in_package_i[n*Ports*PackageBits+:Ports*PackageBits]", " ^ in_package_i[5]");
  plant("(table_write_i", " || in_valid_i[47]");
  scratch.write("rtl/switch/bundle_switch.sv", source);

  const CommandResult result = run_command_line({kIsolation, scratch.path("rtl")});
  EXPECT_EQ(result.status, 1) << result.err;
  EXPECT_THAT(result.out, HasSubstr("a path from in_package_i[5] of plane 0 to out_package_o["));
  EXPECT_THAT(result.out, HasSubstr("a path from in_valid_i[47] of plane 15 to "));
  EXPECT_THAT(result.out, HasSubstr(": 2 of the "));
}

}  // namespace
}  // namespace star
