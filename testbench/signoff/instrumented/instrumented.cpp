#include "testbench/signoff/instrumented/instrumented.h"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace star {
namespace {

std::vector<Block> all_blocks() {
  return {{"secded", "message_codec", 20'000},
          {"switch", "bundle_switch", 200'000},
          {"channel", "channel_group", 500'000},
          {"bundle", "bundle_end", 100'000}};
}

void run_or_throw(const Words& words, int worst_status) {
  const CommandResult result = run_command_line(words);
  if (result.status <= worst_status) return;
  throw std::runtime_error(fmt::format("{}{}exit status {} from: {}", result.out, result.err,
                                       result.status, fmt::join(words, " ")));
}

}  // namespace

InstrumentedOptions::InstrumentedOptions(CLI::App& app, const std::string& tool)
    : folder(STARVP_BUILD_DIR "/" + tool), jobs(std::max(1U, std::thread::hardware_concurrency())) {
  Words names;
  for (const Block& block : all_blocks()) names.push_back(block.name);
  app.option_defaults()->always_capture_default();
  app.add_option("blocks", block_names, "All, unless some are named")->check(CLI::IsMember(names));
  app.add_option("--rtl", file_list, "The list of sources")->check(CLI::ExistingFile);
  app.add_option("--out", folder, "For the build and the reports");
  app.add_option("--cycles", cycles, "Of each run; by default each block has its own number")
      ->check(CLI::Range(1, 1'000'000'000));
  app.add_option("--stimulus-seed", stimulus_seed)->check(CLI::Range(0, 1'000'000'000));
  app.add_option("-j,--jobs", jobs)->check(CLI::Range(1, 1024));
}

std::vector<Block> InstrumentedOptions::blocks() const {
  std::vector<Block> blocks;
  for (Block& block : all_blocks()) {
    if (cycles != 0) block.cycles = cycles;
    if (block_names.empty() || std::count(block_names.begin(), block_names.end(), block.name) != 0)
      blocks.push_back(block);
  }
  return blocks;
}

Instrumented::Instrumented(const InstrumentedOptions& options,
                           const std::filesystem::path& file_list, const Words& verilator_arguments)
    : options_(options), build_(std::filesystem::absolute(options.folder) / "build") {
  Words names;
  for (const Block& block : options.blocks()) names.push_back(block.name);
  fmt::print("Building {} in {}\n", fmt::join(names, ", "), build_.string());
  std::fflush(stdout);
  const std::string project = STARVP_SOURCE_DIR "/testbench/signoff/instrumented";
  run_or_throw({STARVP_CMAKE, "-S", project, "-B", build_, "-C", STARVP_CMAKE_SETTINGS,
                fmt::format("-DBLOCKS={}", fmt::join(names, ";")),
                "-DFILE_LIST=" + std::filesystem::absolute(file_list).string(),
                fmt::format("-DVERILATOR_ARGS={}", fmt::join(verilator_arguments, ";"))},
               0);
  // So that a build in another folder finds these objects in the compiler's cache.
  run_or_throw({"env", "CCACHE_BASEDIR=" + build_.parent_path().string(), STARVP_CMAKE, "--build",
                build_, "--parallel", std::to_string(options.jobs)},
               0);
}

Words Instrumented::command(const Block& block) const {
  return {build_ / ("cosim_" + block.name), "cosim", block.name, "--seed",
          std::to_string(options_.stimulus_seed)};
}

nlohmann::json Instrumented::run(const Block& block, Cycle cycles, const Words& environment,
                                 const Scratch& folder) const {
  const std::string results = folder.path("results.json");
  Words words = {"env", "-C", folder.path("")};
  for (const Words& more : {environment, command(block),
                            Words{"--cycles", std::to_string(cycles), "--json", results,
                                  "--mismatch-vcd", "/dev/null"}}) {
    words.insert(words.end(), more.begin(), more.end());
  }
  run_or_throw(words, 1);
  return nlohmann::json::parse(read_text(results)).at("blocks").at(block.name);
}

void Instrumented::in_parallel(std::size_t count,
                               const std::function<void(std::size_t)>& job) const {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> workers(options_.jobs);
  for (std::future<void>& worker : workers) {
    worker = std::async(std::launch::async, [&] {
      for (std::size_t mine = next++; mine < count; mine = next++) job(mine);
    });
  }
  for (std::future<void>& worker : workers) worker.get();
}

int run_tool(const char* description, Tool& tool, int argc, char** argv) {
  CLI::App app(description);
  try {
    return tool(app, argc, argv) ? 0 : 1;
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  } catch (const std::exception& error) {
    std::fflush(stdout);
    fmt::print(stderr, "{}\n", error.what());
    return 2;
  }
}

}  // namespace star
