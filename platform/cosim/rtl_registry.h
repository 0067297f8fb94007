#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "platform/cosim/rtl_block.h"

namespace star {

using RtlFactory = std::unique_ptr<RtlBlock> (*)(std::uint64_t seed);

/// Each library of CMake's starvp_add_rtl calls this before main(). Returns true.
bool register_rtl(const char* block, RtlFactory factory);

/// Whether this program was linked with RTL for the block.
bool has_rtl(const std::string& block);

/// Registers and memories start with random contents, so that a missing reset shows.
/// Throws std::invalid_argument, naming the blocks that there are, unless has_rtl().
std::unique_ptr<RtlBlock> make_rtl(const std::string& block, std::uint64_t seed);

}  // namespace star
