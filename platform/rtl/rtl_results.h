#pragma once

#include <string>
#include <vector>

#include "platform/cosim/mismatch.h"

namespace star {

struct RtlResults {
  /// A Verilated module: a router, or the end of a link at which the direction of its name starts.
  struct Block {
    std::string name;
    bool shadow = false;
    Cycle clocks = 0;
  };
  struct Failure {
    std::string instance;
    Mismatch mismatch;
  };

  std::vector<Block> blocks;
  std::vector<Failure> failures;  ///< Each block's first, in order of time.
};

}  // namespace star
