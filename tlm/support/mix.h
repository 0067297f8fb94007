#pragma once

#include <cstdint>

namespace star {

/// Spreads every bit over the whole word.
constexpr std::uint64_t mix_bits(std::uint64_t word) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  word = (word ^ word >> 32) * kGoldenRatio;
  return word ^ word >> 29;
}

}  // namespace star
