#pragma once

#include <string>
#include <vector>

namespace star {

/// NAME=VALUE of what all ranks get besides the platform's own environment: libportals preloaded,
/// for its clocks, and the settings that make Open MPI use PMI-1 and Portals alone.
std::vector<std::string> common_rank_variables();

}  // namespace star
