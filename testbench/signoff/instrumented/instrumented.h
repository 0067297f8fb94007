#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include <CLI/App.hpp>

#include "star/support/time.h"

#include "testbench/support/command.h"
#include "testbench/support/scratch.h"

namespace star {

struct Block {
  std::string name;
  std::string top;
  Cycle cycles;  ///< The start of the run that the tests make.
};

/// What the coverage and mutation tools are both told.
struct InstrumentedOptions {
  /// Adds these to a command line. `tool` names the folder that is used unless another is given.
  InstrumentedOptions(CLI::App& app, const std::string& tool);

  /// The cheapest first.
  std::vector<Block> blocks() const;

  std::filesystem::path file_list = STARVP_SOURCE_DIR "/rtl/files.f";
  std::filesystem::path folder;
  Words block_names;  ///< Empty for all.
  Cycle cycles = 0;   ///< Zero for each block's own.
  std::uint64_t stimulus_seed = 1;
  unsigned jobs;
};

/// Co-simulations of RTL that has something added to it, built as anyone's own RTL is.
class Instrumented {
 public:
  /// Builds them. Throws std::runtime_error, with the build's output, if that fails.
  Instrumented(const InstrumentedOptions& options, const std::filesystem::path& file_list,
               const Words& verilator_arguments);

  /// The command that runs a block, less its `--cycles`.
  Words command(const Block& block) const;

  /// Runs it in `folder`, and gives the block's part of the results.
  /// Throws std::runtime_error if the run ends in anything but agreement or a mismatch.
  nlohmann::json run(const Block& block, Cycle cycles, const Words& environment = {},
                     const Scratch& folder = {}) const;

  /// Calls `job(0)` to `job(count - 1)`, as many at once as the options allow.
  void in_parallel(std::size_t count, const std::function<void(std::size_t)>& job) const;

 private:
  const InstrumentedOptions& options_;
  const std::filesystem::path build_;
};

/// Adds its options to `app`, parses the command line, and says whether its targets were met.
using Tool = bool(CLI::App& app, int argc, char** argv);

/// The exit status is 0 if `tool` gives true, 1 if false, and 2 for bad input.
int run_tool(const char* description, Tool& tool, int argc, char** argv);

}  // namespace star
