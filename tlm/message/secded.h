#pragma once

#include <cstdint>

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

std::uint64_t encode(std::uint64_t data);

/// Three or more flipped bits may be miscorrected, as in the hardware.
Decoded decode(std::uint64_t word);

}  // namespace star::secded
