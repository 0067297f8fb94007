#pragma once

#include <vector>

#include "star/fabric/fabric_config.h"

#include "platform/config/value.h"

namespace star {

/// Reads a platform file's `faults`, against a fabric whose topology and links are settled.
std::vector<PlacedFault> read_faults(const Value& faults, const FabricConfig& fabric);

/// A list of different bits, each below `width`.
Message read_bits(const Value& list, unsigned width);

}  // namespace star
