#pragma once

#include <vector>

#include "star/fabric/fabric.h"

namespace star {

/// Full buffers that each wait for room in the next, and the last in the first. Empty if there are
/// none. The partitions of a fabric call it together.
std::vector<NamedBuffer> find_waiting_cycle(const Fabric& fabric);

}  // namespace star
