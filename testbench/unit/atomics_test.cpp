#include "star/nic/atomics.h"

#include <complex>
#include <cstring>
#include <limits>
#include <map>

#include <gtest/gtest.h>

namespace star {
namespace {

template <typename T>
T applied(ptl_op_t operation, ptl_datatype_t type, T target, T source, T operand = {}) {
  const auto bytes = [](T& value) { return reinterpret_cast<std::uint8_t*>(&value); };
  EXPECT_EQ(size_of(type), sizeof(T));
  apply_atomic(operation, type, bytes(target), bytes(source), bytes(operand), sizeof(T));
  return target;
}

/// With a target of 6 and a source of 3; and operands of 5, 6 and 7.
const std::map<ptl_op_t, std::array<int, 3>> kExpected = {
    {PTL_MIN, {3, 3, 3}},      {PTL_MAX, {6, 6, 6}},      {PTL_SUM, {9, 9, 9}},
    {PTL_PROD, {18, 18, 18}},  {PTL_DIFF, {3, 3, 3}},     {PTL_LOR, {1, 1, 1}},
    {PTL_LAND, {1, 1, 1}},     {PTL_LXOR, {0, 0, 0}},     {PTL_BOR, {7, 7, 7}},
    {PTL_BAND, {2, 2, 2}},     {PTL_BXOR, {5, 5, 5}},     {PTL_SWAP, {3, 3, 3}},
    {PTL_CSWAP, {6, 3, 6}},    {PTL_CSWAP_NE, {3, 6, 3}}, {PTL_CSWAP_LE, {3, 3, 6}},
    {PTL_CSWAP_LT, {3, 6, 6}}, {PTL_CSWAP_GE, {6, 3, 3}}, {PTL_CSWAP_GT, {6, 6, 3}},
    {PTL_MSWAP, {3, 2, 3}}};

/// Gives how many operations the type has.
template <typename T>
int check_type(ptl_datatype_t type) {
  int defined = 0;
  for (const auto& [operation, results] : kExpected) {
    if (!is_defined(operation, type)) continue;
    ++defined;
    for (int n = 0; n < 3; ++n) {
      EXPECT_EQ(applied<T>(operation, type, 6, 3, 5 + n), T(results[n]))
          << +operation << " on " << +type;
    }
  }
  return defined;
}

TEST(Atomics, EveryOperationOnEveryTypeThatHasIt) {
  for (const int defined :
       {check_type<std::int8_t>(PTL_INT8_T), check_type<std::uint8_t>(PTL_UINT8_T),
        check_type<std::int16_t>(PTL_INT16_T), check_type<std::uint16_t>(PTL_UINT16_T),
        check_type<std::int32_t>(PTL_INT32_T), check_type<std::uint32_t>(PTL_UINT32_T),
        check_type<std::int64_t>(PTL_INT64_T), check_type<std::uint64_t>(PTL_UINT64_T)}) {
    EXPECT_EQ(defined, PTL_OP_LAST);
  }
  for (const int defined : {check_type<float>(PTL_FLOAT), check_type<double>(PTL_DOUBLE),
                            check_type<long double>(PTL_LONG_DOUBLE)}) {
    EXPECT_EQ(defined, 12);
  }
  for (const int defined : {check_type<std::complex<float>>(PTL_FLOAT_COMPLEX),
                            check_type<std::complex<double>>(PTL_DOUBLE_COMPLEX),
                            check_type<std::complex<long double>>(PTL_LONG_DOUBLE_COMPLEX)}) {
    EXPECT_EQ(defined, 6);
  }
}

TEST(Atomics, HeedSignsWrapAndMultiplyComplexNumbers) {
  EXPECT_EQ(applied<std::int8_t>(PTL_MIN, PTL_INT8_T, 1, -1), -1);
  EXPECT_EQ(applied<std::uint8_t>(PTL_MIN, PTL_UINT8_T, 1, 255), 1);
  EXPECT_EQ(applied<std::uint16_t>(PTL_PROD, PTL_UINT16_T, 65535, 65535), 1);
  EXPECT_EQ(
      applied<std::int64_t>(PTL_SUM, PTL_INT64_T, std::numeric_limits<std::int64_t>::max(), 1),
      std::numeric_limits<std::int64_t>::min());
  EXPECT_EQ(applied<std::int32_t>(PTL_LAND, PTL_INT32_T, 4, 0), 0);
  EXPECT_EQ(applied<std::complex<double>>(PTL_PROD, PTL_DOUBLE_COMPLEX, {1, 2}, {3, 4}),
            std::complex<double>(-5, 10));
}

}  // namespace
}  // namespace star
