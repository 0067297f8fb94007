// Measures what tracing costs while it is off: the shipped `starvp` against one built without it.

#include <algorithm>
#include <array>
#include <stdexcept>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "testbench/support/command.h"
#include "testbench/support/scratch.h"

namespace star {
namespace {

const char* const kTree64 = STARVP_SOURCE_DIR "/yaml/tree64.yaml";
const char* const kTree8 = STARVP_SOURCE_DIR "/yaml/tree8.yaml";
const char* const kPingPong = STARVP_BUILD_DIR "/testbench/ping_pong";

constexpr double kMostPercent = 2;

struct Work {
  const char* name;
  Words arguments;
  bool needs_probes = false;  ///< Its bench reads the model through them.
};

struct Builds {
  std::string shipped;
  std::string untraced;
  std::string probed;

  std::array<std::string, 2> pair_for(const Work& work) const {
    return {shipped, work.needs_probes ? probed : untraced};
  }
};

/// Each takes some tenths of a second, so that the two of a pair meet the same computer.
std::vector<Work> all_work() {
  return {
      {"64 leaves, on chip", {"run", kTree64, "--set", "traffic.duration=200us"}},
      {"8 leaves, fibers", {"run", kTree8, "--set", "traffic.duration=50us"}},
      {"8 leaves, noisy fibers",
       {"run", kTree8, "--set", "traffic.duration=20us", "--set", "link.ber=1e-5"}},
      {"8-byte ping-pong", {"run", kTree8, "-n", "2", "--", kPingPong, "10000", "block"}},
      {"a router and a link in RTL",
       {"run", kTree8, "--set", "traffic.duration=5us", "--set", "rtl=[router3, node0-router3]"}},
      {"cosim secded", {"cosim", "secded", "--cycles", "500000"}},
      {"cosim switch", {"cosim", "switch", "--cycles", "20000"}, true},
      {"cosim channel", {"cosim", "channel", "--cycles", "100000"}, true},
      {"cosim bundle", {"cosim", "bundle", "--cycles", "10000"}, true}};
}

CommandResult checked(CommandResult result) {
  if (result.status != 0) throw std::runtime_error("starvp failed: " + result.err);
  return result;
}

/// Unlike time, these repeat.
double count_instructions(const std::string& starvp, const Work& work) {
  const Scratch scratch;
  const std::string counts = scratch.path("counts");
  Words words = {"valgrind", "--tool=cachegrind", "--cache-sim=no",
                 "--cachegrind-out-file=" + counts, starvp};
  words.insert(words.end(), work.arguments.begin(), work.arguments.end());
  checked(run_command_line(words));
  const std::string text = read_text(counts);
  const std::string label = "summary:";
  return std::stod(text.substr(text.rfind(label) + label.size()));
}

double percent_more(double ours, double baseline) { return 100 * (ours / baseline - 1); }

/// Sorted, one for each pair of runs. The two take turns to go first.
std::vector<double> time_pairs(const std::array<std::string, 2>& programs, const Work& work,
                               unsigned pairs) {
  std::vector<double> percents;
  for (unsigned pair = 0; pair < pairs; ++pair) {
    std::array<CommandResult, 2> results;
    for (const unsigned side : {pair % 2, 1 - pair % 2}) {
      results.at(side) = checked(run_starvp(work.arguments, programs.at(side)));
    }
    if (simulated_part(results[0].json) != simulated_part(results[1].json)) {
      throw std::runtime_error(fmt::format("the two builds' results differ: {}", work.name));
    }
    percents.push_back(percent_more(results[0].cpu_seconds, results[1].cpu_seconds));
  }
  std::sort(percents.begin(), percents.end());
  return percents;
}

bool measure(const Builds& builds, const std::string& only, unsigned pairs) {
  bool cheap = true;
  fmt::print("{:<30}{:>14}{:>12}  (its quartiles)\n", "", "instructions", "CPU time");
  for (const Work& work : all_work()) {
    if (std::string_view(work.name).find(only) == std::string::npos) continue;
    const std::array<std::string, 2> programs = builds.pair_for(work);
    const double instructions =
        percent_more(count_instructions(programs[0], work), count_instructions(programs[1], work));
    const std::vector<double> times = time_pairs(programs, work, pairs);
    fmt::print("{:<30}{:>+13.2f}%{:>+11.1f}%  ({:+.1f}% to {:+.1f}%)\n", work.name, instructions,
               times[pairs / 2], times[pairs / 4], times[pairs * 3 / 4]);
    std::fflush(stdout);
    cheap &= instructions < kMostPercent;
  }
  if (!cheap) fmt::print("Tracing that is off costs {}% of instructions or more.\n", kMostPercent);
  return cheap;
}

}  // namespace
}  // namespace star

int main(int argc, char** argv) {
  try {
    CLI::App app("Measures what tracing costs while it is off");
    star::Builds builds;
    std::string only;
    unsigned pairs = 21;
    const auto add_build = [&](const char* name, std::string& path, const char* help) {
      app.add_option(name, path, help)->required()->check(CLI::ExistingFile);
    };
    add_build("SHIPPED", builds.shipped, "A starvp");
    add_build("UNTRACED", builds.untraced, "One with no probes and no inner signals of the RTL");
    add_build("PROBED", builds.probed, "One with probes, and no inner signals");
    app.add_option("--only", only, "Leave out the work whose name lacks this text");
    app.add_option("--pairs", pairs, "Pairs of runs to time")->check(CLI::Range(1, 999));
    CLI11_PARSE(app, argc, argv);
    return star::measure(builds, only, pairs) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return 1;
  }
}
