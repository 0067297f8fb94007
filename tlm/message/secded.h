#pragma once

#include <array>
#include <cstdint>

#include "star/support/bits.h"

#include "star_constants.h"

/// The Hsiao (40,33) code of one word. A code word has its data in bits 32:0.
namespace star::secded {

inline constexpr unsigned kWordBits = kDataBits + kCheckBits;

/// In rising order of severity.
enum class Status : std::uint8_t { kClean, kCorrected, kUncorrectable };

struct Decoded {
  std::uint64_t data;  ///< As received, when uncorrectable.
  std::uint8_t syndrome;
  Status status;
};

/// The data is looked up in thirds.
inline constexpr unsigned kThirdBits = kDataBits / 3;

struct Tables {
  /// Of each value of each third. Those of a word are their sum.
  std::array<std::array<std::uint8_t, 1U << kThirdBits>, 3> check_bits;
  /// By syndrome: the data bit to flip, if any, and what became of the word.
  std::array<std::uint64_t, 1U << kCheckBits> repairs;
  std::array<Status, 1U << kCheckBits> statuses;
};
extern const Tables kTables;

inline std::uint8_t check_bits(std::uint64_t data) {
  return kTables.check_bits[0][field(data, 0, kThirdBits)] ^
         kTables.check_bits[1][field(data, kThirdBits, kThirdBits)] ^
         kTables.check_bits[2][field(data, 2 * kThirdBits, kThirdBits)];
}

inline std::uint64_t encode(std::uint64_t data) {
  return data | std::uint64_t{check_bits(data)} << kDataBits;
}

/// Three or more flipped bits may be miscorrected, as in the hardware.
inline Decoded decode(std::uint64_t word) {
  const std::uint8_t syndrome = check_bits(word) ^ field(word, kDataBits, kCheckBits);
  return {field(word, 0, kDataBits) ^ kTables.repairs[syndrome], syndrome,
          kTables.statuses[syndrome]};
}

}  // namespace star::secded
