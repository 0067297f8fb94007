#pragma once

#include <cstdint>
#include <vector>

namespace star {

/// Joins indices of `width` bits each, 1 to 64, into a 64-bit list, the first lowest.
/// Throws std::invalid_argument if one is too wide, or if there are too many.
std::uint64_t join_indices(const std::vector<std::uint64_t>& indices, unsigned width);

/// All 64 / `width` indices of a list; those never set are 0. The list does not record its width.
std::vector<std::uint64_t> split_indices(std::uint64_t list, unsigned width);

}  // namespace star
