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

constexpr unsigned kDataBytes = (kDataBits + 7) / 8;

/// The parities of each value of each byte of the data. Those of a word are their sum.
constexpr auto kByteParities = [] {
  std::array<std::array<std::uint8_t, 256>, kDataBytes> table{};
  for (unsigned byte = 0; byte < kDataBytes; ++byte) {
    for (std::uint64_t value = 0; value < 256; ++value)
      table[byte][value] = parities(value << 8 * byte);
  }
  return table;
}();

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
  std::uint64_t check = kCheckInversion;
  for (unsigned byte = 0; byte < kDataBytes; ++byte)
    check ^= kByteParities[byte][field(data, 8 * byte, 8)];
  return data | check << kDataBits;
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
