#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "platform/cli/outputs.h"

namespace star {

struct RunOptions {
  std::string file;
  std::vector<std::string> overrides;
  OutputOptions outputs;
  std::optional<unsigned> ranks;
  std::vector<std::string> program;
};

struct CosimOptions {
  std::string self;   ///< How starvp was called, for the command that repeats a mismatch.
  std::string block;  ///< Empty for all.
  std::uint64_t cycles = 1'000'000;
  std::uint64_t seed = 1;
  OutputOptions outputs;
};

/// Each throws std::invalid_argument for bad input.
ExitStatus run_command(const RunOptions& options);
ExitStatus cosim_command(const CosimOptions& options);

}  // namespace star
