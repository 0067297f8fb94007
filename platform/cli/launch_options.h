#pragma once

#include <optional>
#include <string>

#include "platform/host/host_config.h"

namespace star {

/// As they were typed.
struct LaunchArguments {
  bool tag_output = false;
  std::optional<unsigned> debugged_rank;
  std::string debugger = "gdb -q -return-child-result --args";

  /// For a program on so many ranks, or with zero for none. Throws std::invalid_argument.
  LaunchOptions resolve(unsigned ranks) const;
};

}  // namespace star
