#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <map>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "testbench/campaign/rtl_mix.h"
#include "testbench/campaign/schedule.h"
#include "testbench/campaign/verdict.h"

namespace star {
namespace {

struct Steps {
  std::uint64_t taken = 0;
  std::uint64_t resumed = 0;
  Cycle longest = 0;
};

/// Says whether the promise held in every schedule.
bool run_campaign(std::uint64_t seed, std::uint64_t schedules) {
  std::array<std::uint64_t, Verdict::kNames.size()> verdicts{};
  std::map<Recovery::Action, Steps> steps;
  std::uint64_t messages = 0;
  for (std::uint64_t number = 0; number < schedules; ++number) {
    const std::string schedule = make_schedule(seed, number);
    const PlatformConfig platform = load_schedule(schedule);
    const TrafficRun run(platform.fabric, platform.traffic.value());
    const Verdict verdict = judge(run);
    ++verdicts.at(static_cast<std::size_t>(verdict.kind));
    messages += run.traffic.counts().sent;
    for (const auto& [direction, channel, step] : run.fabric.recoveries()) {
      Steps& tally = steps[step.action];
      ++tally.taken;
      tally.resumed += static_cast<std::uint64_t>(step.resumed.has_value());
      tally.longest = std::max(tally.longest, step.resumed.value_or(step.detected) - step.detected);
    }
    if (verdict.kind != Verdict::Kind::kBroken) continue;
    fmt::print("# Schedule {}: {}. To repeat it, give `starvp run` this file.\n{}\n", number,
               verdict.reason, schedule);
  }
  fmt::print("{} schedules with seed {}, {} messages\n", schedules, seed, messages);
  for (std::size_t i = 0; i < verdicts.size(); ++i) {
    fmt::print("  {:<14}{:>8}\n", Verdict::kNames[i], verdicts[i]);
  }
  fmt::print("steps             taken resumed longest\n");
  for (const auto& [action, tally] : steps) {
    fmt::print("  {:<13}{:>8}{:>8}{:>5} ns\n",
               Recovery::kActionNames.at(static_cast<std::size_t>(action)), tally.taken,
               tally.resumed, tally.longest);
  }
  return verdicts.back() == 0;
}

/// Says whether RTL changed nothing in any schedule.
bool run_rtl_campaign(std::uint64_t seed, std::uint64_t schedules) {
  std::uint64_t different = 0;
  for (std::uint64_t number = 0; number < schedules; ++number) {
    const RtlMix mix = make_rtl_mix(seed, number);
    const std::string difference = compare_with_model(mix);
    if (difference.empty()) continue;
    ++different;
    fmt::print("# Schedule {}: {}\n{}\n", number, difference, mix.describe());
    std::fflush(stdout);
  }
  fmt::print("{} schedules with seed {}: {} differ with RTL\n", schedules, seed, different);
  return different == 0;
}

}  // namespace
}  // namespace star

int main(int argc, char** argv) {
  try {
    CLI::App app("Runs random fault schedules, and checks that the links lose nothing");
    std::uint64_t seed = 1;
    std::uint64_t schedules = 20'000;
    app.add_option("--seed", seed)->check(CLI::NonNegativeNumber)->capture_default_str();
    app.add_option("--schedules", schedules)->check(CLI::PositiveNumber)->capture_default_str();
    bool rtl = false;
    app.add_flag("--rtl", rtl, "Checks instead that RTL in place of some blocks changes no result");
    CLI11_PARSE(app, argc, argv);
    return (rtl ? star::run_rtl_campaign : star::run_campaign)(seed, schedules) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return 2;
  }
}
