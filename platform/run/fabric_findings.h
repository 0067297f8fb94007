#pragma once

#include <string>
#include <vector>

#include "platform/run/run_results.h"

namespace star {

/// What went wrong in a fabric, a line each.
struct FabricFindings {
  std::vector<std::string> damage;
  std::vector<std::string> stuck;
  std::vector<std::string> dead_channels;
  bool lacks_data_path = false;  ///< A data channel is down, with no way round.
};

/// After a run whose counts are in `results`. What was on its way when a rank `crashed` is no
/// finding.
FabricFindings examine_fabric(const FabricBase& fabric, const RunResults& results, bool crashed);

}  // namespace star
