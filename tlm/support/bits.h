#pragma once

#include <cstdint>

namespace star {

/// The low `width` bits set; `width` is below 64.
constexpr std::uint64_t low_mask(unsigned width) { return (std::uint64_t{1} << width) - 1; }

constexpr std::uint64_t field(std::uint64_t word, unsigned lsb, unsigned width) {
  return word >> lsb & low_mask(width);
}

}  // namespace star
