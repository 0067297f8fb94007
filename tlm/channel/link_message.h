#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "star/channel/link_word.h"
#include "star/channel/rung.h"
#include "star/channel/serial.h"
#include "star/message/package.h"

namespace star {

/// A message that the link sends for itself. Its context is not valid; it has no sequence number
/// of its own, takes no credit and is never resent.
struct LinkMessage {
  enum class Kind : std::uint8_t {
    kIdle,         ///< `sequence` numbers the sender's next package.
    kMarker,       ///< Opens the replay of `attempt`, from `sequence`.
    kSourceError,  ///< Asks the opposite direction of `channel` to replay from `sequence`, on
                   ///< `rung`.
    kDown,         ///< `channel` has been given up.
  };

  Kind kind = Kind::kIdle;
  std::uint8_t channel = 0;
  std::uint8_t attempt = 0;
  std::uint16_t sequence = 0;
  Rung rung{};
  SerialMode mode{};  ///< A serial link's, in place of `rung`.

  static constexpr unsigned kModeLsb = kRungLsb + 4;

  /// Whether it is about a channel of the bundle, and not about the one that it travels on.
  bool is_report() const { return kind >= Kind::kSourceError; }

  /// The payload's high half is the inverse of its low half. The two copies of a bit lie in
  /// different words, so one miscorrected word cannot forge a link message.
  Package pack() const {
    const std::uint64_t fields =
        sequence | std::uint64_t{attempt} << kAttemptLsb | std::uint64_t{channel} << kChannelLsb |
        static_cast<std::uint64_t>(kind) << kKindLsb |
        std::uint64_t{rung.extra_fibers} << kRungLsb |
        static_cast<std::uint64_t>(rung.spare) << (kRungLsb + 2) |
        std::uint64_t{mode.dropped} << kModeLsb |
        static_cast<std::uint64_t>(mode.half_rate) << (kModeLsb + kMaxLanes);
    return {{fields, ~fields}, {}, kRawBytes};
  }

  static std::optional<LinkMessage> unpack(const Package& package) {
    const std::uint64_t fields = package.payload.low;
    if (package.payload.high != ~fields) return std::nullopt;
    const auto extra_fibers = static_cast<std::uint8_t>(field(fields, kRungLsb, 2));
    return LinkMessage{
        static_cast<Kind>(field(fields, kKindLsb, 2)),
        static_cast<std::uint8_t>(fields >> kChannelLsb),
        static_cast<std::uint8_t>(fields >> kAttemptLsb),
        wrap_count(fields),
        {std::min<std::uint8_t>(extra_fibers, kFibers - kLeastFibers),
         field(fields, kRungLsb + 2, 1) != 0},
        {static_cast<LaneSet>(fields >> kModeLsb), field(fields, kModeLsb + kMaxLanes, 1) != 0}};
  }
};

}  // namespace star
