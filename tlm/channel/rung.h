#pragma once

#include <cstdint>

#include "star_constants.h"

namespace star {

/// Where one direction of a channel stands on the recovery ladder.
struct Rung {
  std::uint8_t extra_fibers = 0;  ///< Beyond kLeastFibers.
  bool spare = false;
};

}  // namespace star
