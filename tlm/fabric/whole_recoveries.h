#pragma once

#include <vector>

#include "star/fabric/fabric.h"

namespace star {

/// Takes the recoveries of all partitions, one list after another, and gives what the fabric would
/// have as a whole.
std::vector<NamedRecovery> whole_recoveries(const FabricConfig& config,
                                            std::vector<NamedRecovery> steps);

}  // namespace star
