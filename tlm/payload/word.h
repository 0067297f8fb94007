#pragma once

#include <cstdint>
#include <cstring>
#include <limits>
#include <type_traits>

namespace star {

// Conversions go through long double because it holds every number of every format exactly: the
// widest, a posit64, has 60 significant bits. So each of them rounds once.
static_assert(std::numeric_limits<long double>::digits >= 64);

/// The unsigned integer that holds a number of 16, 32 or 64 bits.
template <unsigned Bits>
using NumberWord = std::conditional_t<Bits == 16, std::uint16_t,
                                      std::conditional_t<Bits == 32, std::uint32_t, std::uint64_t>>;

/// Stands in for C++20's std::bit_cast.
template <typename To, typename From>
To same_bits(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

}  // namespace star
