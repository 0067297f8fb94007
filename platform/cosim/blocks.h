#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>

#include "platform/cosim/bench.h"

namespace star {

/// A block that can be co-simulated. Its RTL is registered under the same name.
struct CosimBlock {
  const char* name;
  Cycle usual_cycles;
  std::unique_ptr<Bench> (*make_bench)(std::uint64_t seed);
};

extern const std::array<CosimBlock, 4> kCosimBlocks;

/// Throws std::invalid_argument if there is none of that name.
const CosimBlock& cosim_block(const std::string& name);

}  // namespace star
