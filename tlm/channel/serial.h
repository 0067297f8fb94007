#pragma once

#include <algorithm>
#include <cstdint>

#include "star/support/bits.h"
#include "star/support/time.h"

#include "star_constants.h"

namespace star {

inline constexpr unsigned kMaxLanes = 16;
inline constexpr double kLeastLaneRate = 1e8;
inline constexpr double kMostLaneRate = 1e12;
inline constexpr unsigned kMaxEncodingBits = 1024;
inline constexpr unsigned kLeastFrameBytes = kPayloadBits / 8;
inline constexpr unsigned kMaxFrameBytes = 8192;

/// A bit for each lane of a serial link.
using LaneSet = std::uint16_t;

/// How far one direction of a serial link has fallen back.
struct SerialMode {
  LaneSet dropped = 0;
  bool half_rate = false;
};

/// What a receiver's own checks of each lane say about a frame that it rejects.
struct LaneHealth {
  LaneSet lost = 0;
  LaneSet noisy = 0;
};

/// A link that deals frames to its lanes, and resends those that fail their CRC.
/// The defaults are BXI's.
struct SerialConfig {
  unsigned lanes = 4;
  double lane_rate = 25.278125e9;  ///< Bits a second.
  unsigned data_bits = 64;         ///< The encoding sends this many as `line_bits`.
  unsigned line_bits = 66;
  unsigned frame_payload = 64;  ///< Bytes.
  unsigned frame_size = 72;
  bool drop_lanes = true;  ///< It can fall back to fewer lanes,
  bool half_rate = true;   ///< and to half the lane rate.

  unsigned lanes_in_use(SerialMode mode) const {
    return std::max(1, __builtin_popcountll(low_mask(lanes) & ~std::uint64_t{mode.dropped}));
  }

  /// On all lanes together.
  double bits_per_clock(SerialMode mode = {}) const {
    return lanes_in_use(mode) * lane_rate / (mode.half_rate ? 2 : 1) * kClockPeriod / kSecond;
  }

  double frame_clocks(SerialMode mode = {}) const {
    return 8.0 * frame_size * line_bits / data_bits / bits_per_clock(mode);
  }

  /// A message's share of a frame.
  double message_clocks(SerialMode mode = {}) const {
    return frame_clocks(mode) * kLeastFrameBytes / frame_payload;
  }

  SerialMode slowest_mode() const {
    return {static_cast<LaneSet>(drop_lanes ? low_mask(lanes - 1) : 0), half_rate};
  }
};

/// Spaces the messages of one direction, whose time on the wire is no whole number of clocks.
class Serializer {
 public:
  /// Whether a message can begin within this clock.
  bool is_free(Cycle now) const { return now >= free_in_; }

  void send(Cycle now, double clocks) {
    const double ends = (now > free_in_ ? 0 : fraction_) + clocks;
    const auto whole = static_cast<Cycle>(ends);
    free_in_ = std::max(now, free_in_) + whole;
    fraction_ = ends - static_cast<double>(whole);
  }

 private:
  Cycle free_in_ = 0;
  double fraction_ = 0;  ///< How much of that clock is taken.
};

}  // namespace star
