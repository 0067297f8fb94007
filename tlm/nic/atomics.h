#pragma once

// The atomic operations and their types: which go together, and what they compute.

#include <array>
#include <cstddef>
#include <cstdint>

#include <portals4.h>

namespace star {

inline constexpr std::size_t kMaxAtomicBytes = 512;
inline constexpr std::size_t kMaxOperandBytes = 2 * sizeof(long double);

/// Of one element; zero for no type.
constexpr std::size_t size_of(ptl_datatype_t type) {
  constexpr std::array<std::size_t, PTL_DATATYPE_LAST> kSizes = {
      1, 1, 2, 2, 4, 4, 4, 8, 8, 8, 8, 16, sizeof(long double), kMaxOperandBytes};
  return type < kSizes.size() ? kSizes[type] : 0;
}

constexpr bool is_swap(ptl_op_t operation) {
  return operation >= PTL_SWAP && operation <= PTL_MSWAP;
}

/// These take an operand, and one element.
constexpr bool has_operand(ptl_op_t operation) {
  return is_swap(operation) && operation != PTL_SWAP;
}

constexpr bool is_defined(ptl_op_t operation, ptl_datatype_t type) {
  const bool complex =
      type == PTL_FLOAT_COMPLEX || type == PTL_DOUBLE_COMPLEX || type == PTL_LONG_DOUBLE_COMPLEX;
  const bool real = type == PTL_FLOAT || type == PTL_DOUBLE || type == PTL_LONG_DOUBLE;
  if (size_of(type) == 0 || operation >= PTL_OP_LAST) return false;
  if ((operation >= PTL_LOR && operation <= PTL_BXOR) || operation == PTL_MSWAP)
    return !complex && !real;
  const bool orders =
      operation <= PTL_MAX || (operation >= PTL_CSWAP_LE && operation <= PTL_CSWAP_GT);
  return !(orders && complex);
}

/// Makes each whole element of `target` the result of itself and the source's. The pair must be
/// defined. Integers wrap.
void apply_atomic(ptl_op_t operation, ptl_datatype_t type, std::uint8_t* target,
                  const std::uint8_t* source, const std::uint8_t* operand, std::size_t bytes);

}  // namespace star
