#include "star/nic/atomics.h"

#include <complex>
#include <cstring>
#include <type_traits>

namespace star {
namespace {

template <typename T>
T load(const std::uint8_t* bytes) {
  T value;
  std::memcpy(static_cast<void*>(&value), bytes, sizeof(T));
  return value;
}

/// Whether the target becomes the source as it is. The operand is on the left.
template <typename T>
bool takes_source(ptl_op_t operation, T target, T source, T operand) {
  if constexpr (std::is_arithmetic_v<T>) {
    if (operation == PTL_MIN) return source < target;
    if (operation == PTL_MAX) return source > target;
    if (operation == PTL_CSWAP_LE) return operand <= target;
    if (operation == PTL_CSWAP_LT) return operand < target;
    if (operation == PTL_CSWAP_GE) return operand >= target;
    if (operation == PTL_CSWAP_GT) return operand > target;
  }
  return operation == PTL_SWAP || (operation == PTL_CSWAP && operand == target) ||
         (operation == PTL_CSWAP_NE && operand != target);
}

template <typename T>
T calculate(ptl_op_t operation, T target, T source, T operand) {
  if constexpr (std::is_integral_v<T>) {
    if (operation == PTL_LOR) return target != 0 || source != 0;
    if (operation == PTL_LAND) return target != 0 && source != 0;
    if (operation == PTL_LXOR) return (target != 0) != (source != 0);
    if (operation == PTL_BOR) return target | source;
    if (operation == PTL_BAND) return target & source;
    if (operation == PTL_BXOR) return target ^ source;
    if (operation == PTL_MSWAP) return (source & operand) | (target & ~operand);
  }
  if (operation == PTL_SUM) return target + source;
  if (operation == PTL_DIFF) return target - source;
  return operation == PTL_PROD ? target * source : target;
}

template <typename T>
void apply(ptl_op_t operation, std::uint8_t* targets, const std::uint8_t* sources,
           const std::uint8_t* operand_bytes, std::size_t bytes) {
  // Signed overflow is not defined, and narrow unsigned types are promoted to signed.
  using Wide = std::conditional_t<std::is_integral_v<T>, std::uint64_t, T>;
  const T operand = has_operand(operation) ? load<T>(operand_bytes) : T{};
  for (std::size_t at = 0; at + sizeof(T) <= bytes; at += sizeof(T)) {
    const T target = load<T>(targets + at);
    const T source = load<T>(sources + at);
    const T result = takes_source(operation, target, source, operand)
                         ? source
                         : static_cast<T>(calculate<Wide>(operation, target, source, operand));
    std::memcpy(targets + at, &result, sizeof(T));
  }
}

}  // namespace

void apply_atomic(ptl_op_t operation, ptl_datatype_t type, std::uint8_t* target,
                  const std::uint8_t* source, const std::uint8_t* operand, std::size_t bytes) {
  // In the order of ptl_datatype_t.
  static constexpr std::array kByType = {apply<std::int8_t>,
                                         apply<std::uint8_t>,
                                         apply<std::int16_t>,
                                         apply<std::uint16_t>,
                                         apply<std::int32_t>,
                                         apply<std::uint32_t>,
                                         apply<float>,
                                         apply<std::int64_t>,
                                         apply<std::uint64_t>,
                                         apply<double>,
                                         apply<std::complex<float>>,
                                         apply<std::complex<double>>,
                                         apply<long double>,
                                         apply<std::complex<long double>>};
  kByType.at(type)(operation, target, source, operand, bytes);
}

}  // namespace star
