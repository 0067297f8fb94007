#pragma once

#include <filesystem>
#include <string>

#include "testbench/support/command.h"
#include "testbench/support/scratch.h"

namespace star {

inline bool can_partition() {
  return std::filesystem::exists(STARVP_BUILD_DIR "/lib/starvp_mpi.so");
}

/// What starts `count` processes on this computer. Unless they are `timed`, each may use any core.
inline Words launcher(unsigned count, bool timed = false) {
  const std::string mpirun = STARVP_SOURCE_DIR "/scripts/native-mpirun";
  Words words = {"env", "HWLOC_PLUGINS_PATH=", mpirun, "-n", std::to_string(count)};
  words.insert(words.end(), {"--mca", "pml", "ob1"});  // No search for network hardware.
  if (!timed) words.insert(words.end(), {"--bind-to", "none"});
  return words;
}

/// As run_starvp(), behind such words.
inline CommandResult run_launched(Words words, const Words& arguments) {
  const Scratch scratch;
  const std::string json = scratch.path("results.json");
  words.insert(words.end(), {STARVP_BUILD_DIR "/bin/starvp", arguments.front(), "--json", json});
  words.insert(words.end(), arguments.begin() + 1, arguments.end());
  CommandResult result = run_command_line(words);
  if (std::filesystem::exists(json)) result.json = nlohmann::json::parse(read_text(json));
  return result;
}

}  // namespace star
