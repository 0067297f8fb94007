#pragma once

#include <cstdint>
#include <vector>

#include "star/support/time.h"

namespace star {

/// How a run was partitioned. None of it bears on the results.
struct PartitionCosts {
  struct One {
    std::uint64_t nodes = 0;
    std::uint64_t routers = 0;
    std::uint64_t hops = 0;
    double cpu_seconds = 0;
    std::int64_t peak_memory_bytes = 0;
  };

  Cycle lookahead = 0;
  std::uint64_t meetings = 0;
  std::vector<One> each;  ///< Empty for a run in one process.
};

}  // namespace star
