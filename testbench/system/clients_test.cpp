// What MPI and OpenSHMEM libraries, and the people who debug them, need of the platform.

#include <filesystem>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/support/build.h"
#include "testbench/support/installed_copy.h"
#include "testbench/support/scratch.h"

namespace star {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

const char* const kComesTooLate = "libportals would bring AddressSanitizer into a plain program";
const std::string kPair = "topology: {kind: pair}\n";
const char* const kCases = STARVP_BUILD_DIR "/testbench/portals_cases";
const char* const kMockMpi = STARVP_BUILD_DIR "/testbench/clients/mock_mpi_program";

CommandResult run_case(const char* name, const std::string& more = "", Words options = {}) {
  options.insert(options.end(), {"--", kCases, name});
  return run_platform(kPair + more, options);
}

double printed_number(const CommandResult& result) {
  EXPECT_EQ(result.status, 0) << result.err;
  return std::stod(result.out);
}

const char* const kMockMpiOutput =
    "rank 0: 1004 ns, and ends at 3000 s\nrank 1: 1004 ns, and ends at 3000 s\n";

TEST(Clients, ALibraryThatLoadsPortalsLateGetsExactSimulatedTime) {
  const CommandResult result = run_platform(kPair, {"--", kMockMpi});
  EXPECT_EQ(result.out, kMockMpiOutput) << result.err;
  EXPECT_EQ(result.json["inexact"], false);
  EXPECT_EQ(simulated_part(run_platform(kPair, {"--", kMockMpi}).json),
            simulated_part(result.json));
}

TEST(Clients, AnInstalledCopyWorksInAFolderWithSpaces) {
  const InstalledCopy copy("my tools");
  const CommandResult result =
      run_starvp({"run", copy.scratch.write("a.yaml", kPair), "--", kMockMpi}, copy.starvp);
  EXPECT_EQ(result.out, kMockMpiOutput) << result.err;
}

TEST(Clients, AWrapperKeepsItsRealClock) {
  const CommandResult result = run_platform(
      kPair, {"--", "bash", "-c", "((EPOCHSECONDS > 1000000000)) && \"$0\" && true", kMockMpi});
  EXPECT_EQ(result.out, kMockMpiOutput) << result.err;
}

TEST(Clients, OpenMpiIsKeptToPortalsUnlessTheUserSaysOtherwise) {
  setenv("OMPI_MCA_osc", "mine", 1);
  const Words print = {"-n", "1",  "--",
                       "sh", "-c", "echo $OMPI_MCA_mtl $OMPI_MCA_btl $OMPI_MCA_osc"};
  const CommandResult result = run_platform(kPair, print);
  EXPECT_EQ(result.out, "portals4 self mine\n");
  EXPECT_THAT(result.err, HasSubstr("no rank called starvp's PtlInit"));
}

TEST(Clients, SpinsOnMemoryTakeTheNetworksTimeAndAreNamed) {
  if (kSanitized) GTEST_SKIP() << "a spin with checks in it has too many states to be recognised";
  const CommandResult result = run_case("spin_often");
  const double one_way = printed_number(result);
  EXPECT_NEAR(printed_number(run_case("spin_often", "link: {length: 12 m}")) - one_way, 50, 1);
  EXPECT_THAT(result.err, HasSubstr("inexact     rank 0 and 1 more spun on memory\n"));
  EXPECT_EQ(result.json["ranks"][1]["inexact"], nlohmann::json::array({"spinning"}));
}

TEST(Clients, ASpinThatWasAnsweredDoesNotCountTowardsTheTimeout) {
  if (kSanitized) GTEST_SKIP() << "a spin with checks in it has too many states to be recognised";
  const CommandResult result = run_case("compute_after_a_spin", "host: {spin_timeout: 1000 s}");
  EXPECT_LT(printed_number(result), 1000) << "a put takes less, and the shortest step no less";
  EXPECT_THAT(result.err, Not(HasSubstr("makes no call")));
}

TEST(Clients, SamplesOfAThreadThatDidNotGetToRunAreNoSignOfASpin) {
  const CommandResult result = run_case("compute_under_a_burst_of_samples");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.json["inexact"], false);
}

TEST(Clients, OpenShmemsWaitForAnyOfManyWordsNeedsNoSpinTimeout) {
  EXPECT_EQ(printed_number(run_case("wait_for_any_byte", "host: {spin_timeout: 1000 s}")), 1234);
}

TEST(Clients, AnAbortWithCodeZeroEndsTheJobWell) {
  const CommandResult result = run_case("quit_the_job");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.out, "rank 1 waits\n");
  EXPECT_THAT(result.err, HasSubstr("rank 0 ended the job, with code 0"));
}

TEST(Clients, TheResultsGiveEachRanksLists) {
  const CommandResult result = run_case("fill_the_lists");
  const nlohmann::json& ranks = result.json["ranks"];
  ASSERT_EQ(ranks.size(), 2U) << result.err;
  EXPECT_EQ(ranks[0]["lists"]["priority"]["greatest_length"], 3);
  EXPECT_EQ(ranks[0]["lists"]["unexpected"]["greatest_length"], 0);
  const nlohmann::json& portal = ranks[1]["portals"]["3"];
  EXPECT_EQ(portal["priority"]["greatest_length"], 0);
  EXPECT_EQ(portal["unexpected"], nlohmann::json::parse(R"(
      {"greatest_length": 5, "searches": 3, "mean_depth": 4, "greatest_depth": 5})"));
  EXPECT_EQ(portal["bytes"], 40);
  EXPECT_THAT(result.err, HasSubstr("unexpected  lists up to 5 long, on rank 1; searches up to 5"));

  const CommandResult shared = run_case("fill_the_lists", "host: {ranks_per_node: 2}", {"-n", "2"});
  EXPECT_EQ(shared.json["ranks"][1]["node"], 0);
  EXPECT_EQ(shared.json["ranks"][1]["portals"], ranks[1]["portals"]);
}

TEST(Compute, IsDeclaredScaledOrFree) {
  const CommandResult free = run_case("declare_computation", "host: {compute: free}");
  EXPECT_THAT(free.err, HasSubstr("compute     free\n"));
  const CommandResult declared = run_case("declare_computation");
  EXPECT_EQ(printed_number(declared) - printed_number(free), 5'000'100);
  EXPECT_THAT(declared.err, HasSubstr("compute     declared; up to 5.0001 ms, on rank 1\n"));
  EXPECT_EQ(declared.json["inexact"], false);
  const CommandResult scaled = run_case("declare_computation", "host: {compute_scale: 0.5}");
  EXPECT_EQ(printed_number(scaled) - printed_number(free), 2'500'050);
  EXPECT_EQ(scaled.json["ranks"][1]["compute_ns"], 2'500'050);
  EXPECT_EQ(run_case("fill_the_lists").json["compute"]["mode"], "free");
  EXPECT_THAT(run_case("fill_the_lists", "host: {compute: free, compute_scale: 2}").err,
              HasSubstr("host.compute_scale: has no effect"));
}

TEST(Compute, IsMeasuredInCpuTimeAndScaled) {
  const CommandResult result =
      run_case("burn_cpu_time", "host: {compute: measured, compute_scale: 3}");
  EXPECT_NEAR(printed_number(result), 3, 0.5);
  EXPECT_EQ(result.json["inexact"], true);
  EXPECT_THAT(result.err, HasSubstr("compute     measured, times 3"));
  EXPECT_THAT(result.err, Not(HasSubstr("spinning")));
}

TEST(Debugging, TaggedLinesStayWhole) {
  const CommandResult result = run_case("print_in_pieces", "", {"--tag-output"});
  for (const std::string tag : {"[0] ", "[1] "}) {
    EXPECT_THAT(result.out, HasSubstr(tag + "half of a line\n"));
    EXPECT_THAT(result.out, HasSubstr(tag + "and no end\n"));
    EXPECT_THAT(result.err, HasSubstr(tag + "100%s {}\n"));
  }
  EXPECT_EQ(result.out.size(), 2 * std::string("[0] half of a line\n[0] and no end\n").size());
  EXPECT_EQ(run_case("print_and_crash", "", {"--tag-output", "-n", "1"}).out, "[0] last words\n");
  EXPECT_EQ(run_platform(kPair, {"--tag-output", "--", "seq", "100000"}).out.size(),
            2 * (run_command_line({"seq", "100000"}).out.size() + 4 * std::size_t{100'000}));
}

TEST(Debugging, SimulatedTimeWaitsForGdb) {
  if (kSanitized) GTEST_SKIP() << kComesTooLate;
  const CommandResult plain = run_case("fill_the_lists");
  const CommandResult stopped =
      run_case("fill_the_lists", "",
               {"--debug", "1", "--debugger",
                "gdb -batch -ex 'tbreak append' -ex run -ex 'shell sleep 0.3' "
                "-ex continue --args"});
  EXPECT_THAT(stopped.out, ContainsRegex("Temporary breakpoint 1.* in append"));
  EXPECT_EQ(simulated_part(stopped.json), simulated_part(plain.json)) << stopped.err;
}

TEST(Debugging, GdbStopsWhereARankIsDeadlocked) {
  if (kSanitized) GTEST_SKIP() << kComesTooLate;
  const CommandResult result =
      run_case("wait_for_each_other", "",
               {"--debug", "0", "--debugger", "gdb -batch -ex run -ex bt --args"});
  EXPECT_EQ(result.json["outcome"], "deadlock") << result.err;
  EXPECT_THAT(result.out, HasSubstr(" in PtlCTWait "));
}

TEST(Debugging, ValgrindKnowsWhatTheNicHasWritten) {
  if (kSanitized) GTEST_SKIP() << "valgrind cannot run a program that has AddressSanitizer";
  const CommandResult result =
      run_case("read_past_the_message", "", {"--debug", "1", "--debugger", "valgrind"});
  EXPECT_THAT(result.err, HasSubstr("ERROR SUMMARY: 1 errors from 1 contexts"));
  EXPECT_EQ(simulated_part(result.json), simulated_part(run_case("read_past_the_message").json));
}

void expect_refusal(const CommandResult& result, const std::string& cause) {
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(cause));
}

TEST(Debugging, BadOptionsAreRefused) {
  expect_refusal(run_case("spin_often", "", {"--debug", "2"}), "a rank from 0 to 1, found 2");
  expect_refusal(run_case("spin_often", "", {"--debug", "0", "--debugger", "no_gdb"}),
                 "cannot run 'no_gdb'");
  expect_refusal(run_case("spin_often", "", {"--debug", "0", "--debugger", "a $(b)"}),
                 "expected one command");
  expect_refusal(run_platform(kPair, {"--tag-output"}), "expected a program");
  expect_refusal(run_platform(kPair, {"--debug", "0", "--", "./missing"}),
                 "cannot run './missing'");
}

TEST(Clients, AProgramThatIsNotWholeIsRefused) {
  const Scratch scratch;
  const std::string whole = read_text(kCases);
  for (const std::size_t size : {std::size_t{30}, whole.size() / 2, whole.size() - 1}) {
    const std::string part = scratch.write("part", whole.substr(0, size));
    std::filesystem::permissions(part, std::filesystem::perms::owner_all);
    expect_refusal(run_platform(kPair, {"--", part}), "truncated");
  }
  expect_refusal(run_platform(kPair, {"--", scratch.path("missing")}), "No such file");
}

TEST(Clients, OneThatWasLinkedAgainstAnotherPortalsIsRefused) {
  if (kSanitized) GTEST_SKIP() << kComesTooLate;
  const Scratch scratch;
  const auto build = [&](const std::string& name, const std::string& source, Words options) {
    options.insert(options.begin(), {"cc", "-fPIC", scratch.write("a.c", source), "-o",
                                     scratch.path(name), "-Wl,-rpath," + scratch.path("")});
    EXPECT_EQ(run_command_line(options).err, "");
    return scratch.path(name);
  };
  const std::string library = "int PtlInit(void) { return 0; }\n";
  const std::string user = "int PtlInit(void); int main(void) { return PtlInit(); }\n";
  const std::string other =
      build("libportals.so.4", library, {"-shared", "-Wl,-soname,libportals.so.4"});
  const std::string middle = build("libmiddle.so", user, {"-shared", other});
  const std::string loader =
      "#include <dlfcn.h>\nint main(int n, char** v) { return ((int (*)(void))"
      "dlsym(dlopen(v[1], RTLD_NOW), \"main\"))(); }\n";
  const char* const cause = "was linked against another Portals library";
  expect_refusal(run_platform(kPair, {"--", build("direct", user, {other})}), cause);
  expect_refusal(run_platform(kPair, {"--", "env", scratch.path("direct")}), cause);
  expect_refusal(run_platform(kPair, {"--", build("static", library + user, {})}), cause);
  expect_refusal(run_platform(kPair, {"--", build("indirect", "", {middle})}), middle);
  expect_refusal(run_platform(kPair, {"--", build("late", loader, {}), middle}), middle);
}

}  // namespace
}  // namespace star
