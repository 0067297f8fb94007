#pragma once

#include <cstdint>
#include <optional>

#include "star/message/package.h"

namespace star {

/// A message that the link sends for itself. Its context is not valid; it has no sequence number
/// of its own, takes no credit and is never resent.
struct LinkMessage {
  enum class Kind : std::uint8_t {
    kIdle,         ///< `sequence` numbers the sender's next package.
    kMarker,       ///< Opens the replay of `attempt`, from `sequence`.
    kSourceError,  ///< Asks the opposite direction of `channel` to replay from `sequence`.
    kDown,         ///< The opposite direction of `channel` has been given up.
  };

  Kind kind = Kind::kIdle;
  std::uint8_t channel = 0;
  std::uint8_t attempt = 0;
  std::uint16_t sequence = 0;

  /// The payload's high half is the inverse of its low half. The two copies of a bit lie in
  /// different words, so one miscorrected word cannot forge a link message.
  Package pack() const {
    const std::uint64_t fields = sequence | std::uint64_t{attempt} << 16 |
                                 std::uint64_t{channel} << 24 |
                                 static_cast<std::uint64_t>(kind) << 32;
    return {{fields, ~fields}, {}, kRawBytes};
  }

  static std::optional<LinkMessage> unpack(const Package& package) {
    const std::uint64_t fields = package.payload.low;
    if (package.payload.high != ~fields) return std::nullopt;
    return LinkMessage{static_cast<Kind>(field(fields, 32, 2)),
                       static_cast<std::uint8_t>(fields >> 24),
                       static_cast<std::uint8_t>(fields >> 16), static_cast<std::uint16_t>(fields)};
  }
};

}  // namespace star
