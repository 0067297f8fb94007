#pragma once

#include <string>

#include "platform/cosim/bench.h"

namespace star {

/// The SystemVerilog of a testbench that drives the module `top` from a block's vector files as
/// LockStep drives it from `bench`. An X or a Z on an output is a mismatch.
std::string replay_testbench(const std::string& block, const std::string& top, const Bench& bench,
                             Cycle cycles);

}  // namespace star
