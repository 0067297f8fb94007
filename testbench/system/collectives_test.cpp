#include <string>
#include <tuple>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/support/command.h"
#include "testbench/support/scratch.h"

namespace star {
namespace {

CommandResult run_ranks(int ranks, const Words& program, const std::string& more = "") {
  Words arguments = {"-n", std::to_string(ranks), "--"};
  arguments.insert(arguments.end(), program.begin(), program.end());
  const std::string nodes = ranks > 8 ? "32" : "8";
  return run_platform("topology: {kind: binary_tree, nodes: " + nodes + "}\n" + more, arguments);
}

const char* const kCases = STARVP_BUILD_DIR "/testbench/portals_cases";

class Collectives : public testing::TestWithParam<std::tuple<std::string, int>> {};

TEST_P(Collectives, Pass) {
  const auto& [name, ranks] = GetParam();
  const CommandResult result = run_ranks(ranks, {kCases, name});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.json["inexact"], false);
}

// A root alone, one full level, one rank more, and four levels.
INSTANTIATE_TEST_SUITE_P(
    OnTrees, Collectives,
    testing::Combine(testing::Values("an_allreduce_completes_while_every_host_sleeps",
                                     "a_barrier_holds_everyone_until_the_last_has_come",
                                     "a_broadcast_comes_from_any_root",
                                     "an_allreduce_takes_other_operations_and_types",
                                     "collectives_follow_each_other_while_ranks_dawdle",
                                     "a_rank_may_start_many_collectives_before_another_starts_one",
                                     "the_longest_allreduce_works_and_a_longer_one_is_refused",
                                     "a_collective_that_finds_no_room_can_be_started_again"),
                     testing::Values(1, 5, 6, 23)),
    [](const auto& test) {
      return std::get<0>(test.param) + "_" + std::to_string(std::get<1>(test.param));
    });

TEST(CollectivesOnSharedNics, FollowEachOtherWhileRanksDawdle) {
  const CommandResult result =
      run_ranks(7, {kCases, "collectives_follow_each_other_while_ranks_dawdle"},
                "host: {ranks_per_node: 3}\n");
  EXPECT_EQ(result.status, 0) << result.err;
}

TEST(CollectivesExample, BuildsWithStarvpCcAndFindsPiOverNoisyLinks) {
  const Scratch scratch;
  const std::string program = scratch.path("allreduce");
  const std::string cc = STARVP_BUILD_DIR "/bin/starvp-cc";
  const std::string source = STARVP_SOURCE_DIR "/platform/examples/allreduce.c";
  ASSERT_EQ(run_command_line({cc, "-pedantic", "-Werror", source, "-o", program}).err, "");
  const CommandResult result = run_ranks(7, {program}, "link: {ber: 1.0e-4}\n");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_GT(result.json["errors"]["corrected"], 0);
  for (int rank = 0; rank < 7; ++rank) {
    EXPECT_THAT(result.out,
                testing::HasSubstr("rank " + std::to_string(rank) + " woke to find 3.141592654\n"));
  }
}

}  // namespace
}  // namespace star
