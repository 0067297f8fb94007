#include "star/message/secded.h"

#include <array>

#include "star/support/bits.h"

namespace star::secded {
namespace {

constexpr std::array<std::uint64_t, kCheckBits> kRows = {
    kCheckRow0, kCheckRow1, kCheckRow2, kCheckRow3, kCheckRow4, kCheckRow5, kCheckRow6};

constexpr std::uint64_t parities(std::uint64_t data) {
  std::uint64_t check = 0;
  for (unsigned row = 0; row < kCheckBits; ++row) {
    check |= static_cast<std::uint64_t>(__builtin_parityll(data & kRows[row])) << row;
  }
  return check;
}

/// For each syndrome, the one-bit error that gives it; zero where none does.
constexpr auto kSingleErrors = [] {
  std::array<std::uint64_t, 1U << kCheckBits> errors{};
  for (unsigned bit = 0; bit < kWordBits; ++bit) {
    const std::uint64_t error = std::uint64_t{1} << bit;
    errors[parities(error) ^ (error >> kDataBits)] = error;
  }
  return errors;
}();

}  // namespace

std::uint64_t encode(std::uint64_t data) {
  return data | (parities(data) ^ kCheckInversion) << kDataBits;
}

Decoded decode(std::uint64_t word) {
  const std::uint64_t data = word & low_mask(kDataBits);
  const auto syndrome = static_cast<std::uint8_t>((encode(data) ^ word) >> kDataBits);
  if (syndrome == 0) return {data, syndrome, Status::kClean};
  const std::uint64_t error = kSingleErrors[syndrome];
  return {(word ^ error) & low_mask(kDataBits), syndrome,
          error != 0 ? Status::kCorrected : Status::kUncorrectable};
}

}  // namespace star::secded
