#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

namespace star {

using Words = std::vector<std::string>;

// NOLINTNEXTLINE(bugprone-exception-escape): making a null JSON value cannot throw.
struct CommandResult {
  int status = 0;  ///< As a shell gives it: 128 plus the signal, if one ended it.
  std::string out;
  std::string err;
  double cpu_seconds = 0;  ///< Of the command and the children that it waited for.
  double wall_seconds = 0;
  double peak_bytes = 0;  ///< The resident memory of the largest of those processes.
  nlohmann::json json;    ///< From run_starvp(), if it was written.
};

/// With `stop_at`, it kills the command once that text is in its output.
CommandResult run_command_line(const Words& words, const std::string& stop_at = "");

/// Runs a subcommand of `starvp`, or of another build of it, and adds `--json`.
CommandResult run_starvp(Words arguments,
                         const std::string& starvp = STARVP_BUILD_DIR "/bin/starvp");

/// Runs a platform that is given as text.
CommandResult run_platform(const std::string& yaml, const Words& more = {});

/// Without the part that depends on the computer.
nlohmann::json simulated_part(nlohmann::json results);

}  // namespace star
