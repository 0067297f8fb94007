#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <string>

#include "star/support/time.h"

namespace star {

/// One end of one channel: the channel core there, and the switch or node port behind it.
using PortId = std::uint32_t;

inline constexpr unsigned kMaxDataChannels = 16;
inline constexpr unsigned kControlChannels = 2;  ///< Task, then transfer request.

/// A longer round trip would not fit in half the range of the link word's 12-bit counts.
inline constexpr double kMaxFiberMetres = 200;

enum class Medium : std::uint8_t { kFiber, kOnChip };

struct LinkConfig {
  Medium medium = Medium::kFiber;
  double length_metres = 2;
  unsigned data_channels = kMaxDataChannels;
  double ber = 0;  ///< Bit error rate of each channel, in each direction.

  /// Channels are numbered data first, then task, then transfer request.
  unsigned channels() const { return data_channels + kControlChannels; }
  unsigned task_channel() const { return data_channels; }
  unsigned request_channel() const { return data_channels + 1; }

  std::string channel_name(unsigned channel) const {
    if (channel < data_channels) return "ch" + std::to_string(channel);
    return channel == task_channel() ? "task" : "request";
  }
};

/// The pipeline of a link. Delays count from the clock in which a package is granted the output.
struct LinkTiming {
  static constexpr double kClocksPerMetre = 5;
  static constexpr Cycle kToFiber = 2;  ///< The grant, then selection and encoding into the OMB.
  static constexpr Cycle kReportInterval = 32;  ///< Between repeats of a source error message.

  explicit LinkTiming(const LinkConfig& link) {
    if (link.medium == Medium::kOnChip) return;
    flight = std::max<Cycle>(1, std::llround(link.length_metres * kClocksPerMetre));
    hold = 3;
  }

  Cycle to_decoder() const { return kToFiber + flight; }
  Cycle to_receiver() const { return to_decoder() + 1 + hold; }

  /// From spending a credit to the first clock in which it can be spent again.
  Cycle credit_loop() const { return to_receiver() + to_decoder() + 1; }

  /// How long a receiver waits for a replay: the round trip, with room for three lost reports.
  Cycle replay_timeout() const { return 2 * (to_receiver() + 1) + 3 * kReportInterval; }

  /// A sender gives up after one to two of these with no acknowledgement. The receiver's eight
  /// replays take less than one.
  Cycle ack_timeout() const { return 16 * replay_timeout(); }

  /// The first power of two that more than covers the wait for an acknowledgement.
  std::uint32_t resend_depth() const { return 1U << (64 - __builtin_clzll(credit_loop())); }

  Cycle flight = 1;
  Cycle hold = 0;
};

}  // namespace star
