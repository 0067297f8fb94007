#pragma once

#include <cstdint>
#include <optional>

#include "star/support/bits.h"

#include "star_constants.h"

namespace star {

/// Sequence numbers and credit counts wrap as they do on the wire.
constexpr std::uint16_t wrap_count(std::uint32_t count) { return count & low_mask(kCountBits); }

/// What a receiver says about one of its VC buffers.
struct CreditReport {
  std::uint16_t count = 0;  ///< Credits returned since reset.
  std::uint8_t vc = 0;
  bool empty = false;  ///< No credit is still held.
};

/// Travels beside every message and speaks for the opposite direction. Its counts are
/// cumulative, so the next word makes good a lost one.
struct LinkWord {
  std::uint16_t ack = 0;  ///< Every package before this number has arrived.
  CreditReport credit;

  /// From bit 0 up: ack 12, VC 4, credit count 12, flags 4 (bit 0: empty), CRC-16.
  std::uint64_t pack() const;

  /// Whether its CRC is good.
  static bool is_whole(std::uint64_t bits);

  /// Gives nothing if the CRC fails.
  static std::optional<LinkWord> unpack(std::uint64_t bits) {
    if (!is_whole(bits)) return std::nullopt;
    return LinkWord{wrap_count(bits),
                    {wrap_count(bits >> kWordCreditLsb),
                     static_cast<std::uint8_t>(field(bits, kWordVcLsb, kVcBits)),
                     field(bits, kWordEmptyBit, 1) != 0}};
  }
};

}  // namespace star
