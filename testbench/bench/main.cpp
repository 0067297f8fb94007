// Times the shipped `starvp` on each group of work, and its peers in turn with it.

#include <algorithm>
#include <filesystem>

#include <CLI/CLI.hpp>
#include <fmt/core.h>

#include "testbench/bench/bench.h"

namespace star {
namespace {

void add_options(CLI::App& app, Benchmark& bench, Words& only) {
  std::string list = "Groups:";
  for (const auto& [name, group] : BenchGroup::all()) {
    list += fmt::format("\n  {:<14}{}", name, group->title);
    for (const PeerOption& peer : group->peers) {
      if (bench.peer_paths.count(peer.name) != 0) continue;
      app.add_option(peer.name, bench.peer_paths[peer.name], peer.help)
          ->transform([](const std::string& given) { return std::filesystem::absolute(given); })
          ->check(CLI::ExistingPath);
    }
  }
  app.footer(list);
  app.add_option("--only", only, "Run only these groups")
      ->delimiter(',')
      ->check(CLI::IsMember(&BenchGroup::all()));
  app.add_option("--repeats", bench.repeats, "Runs to take the median of")
      ->check(CLI::Range(1, 99));
  app.add_flag("--long", bench.long_rows, "Add the rows that take minutes");
}

/// A group that fails does not keep the others from running. Says whether none did.
bool run_groups(Benchmark& bench, const Words& only) {
  bool all_ran = true;
  Benchmark::print_header();
  for (const auto& [name, group] : BenchGroup::all()) {
    if (!only.empty() && std::count(only.begin(), only.end(), name) == 0) continue;
    fmt::print("\n{}: {}\n", name, group->title);
    try {
      group->rows(bench);
    } catch (const std::exception& error) {
      fmt::print("  FAILED: {}\n", error.what());
      all_ran = false;
    }
  }
  bench.print_summary();
  return all_ran;
}

}  // namespace
}  // namespace star

int main(int argc, char** argv) {
  try {
    CLI::App app("Measures how fast starvp simulates");
    star::Benchmark bench;
    star::Words only;
    star::add_options(app, bench, only);
    CLI11_PARSE(app, argc, argv);
    return star::run_groups(bench, only) ? 0 : 1;
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    std::fputc('\n', stderr);
    return 1;
  }
}
