#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <string>

#include "star/support/time.h"

#include "star_constants.h"

namespace star {

/// One end of one channel: the channel core there, and the switch or node port behind it.
using PortId = std::uint32_t;

inline constexpr unsigned kMaxDataChannels = 16;
inline constexpr unsigned kControlChannels = 2;  ///< Task, then transfer request.
inline constexpr unsigned kSpares = 2;  ///< The data channels', then the control channels'.

/// A longer round trip would not fit in half the range of the link word's 12-bit counts.
inline constexpr double kMaxFiberMetres = 200;

inline constexpr Cycle kLongestErrorWindow = 1'000'000;
static_assert(kLongestErrorWindow < 1U << kWindowBits);

enum class Medium : std::uint8_t { kFiber, kOnChip };

struct LinkConfig {
  Medium medium = Medium::kFiber;
  double length_metres = 2;
  unsigned data_channels = kMaxDataChannels;
  double ber = 0;               ///< Bit error rate of each channel, in each direction.
  Cycle error_window = 10'000;  ///< An error this soon after resuming climbs the ladder.

  /// Channels are numbered data first, then task, then transfer request.
  unsigned channels() const { return data_channels + kControlChannels; }
  unsigned task_channel() const { return data_channels; }
  unsigned request_channel() const { return data_channels + 1; }

  /// Each channel has a physical channel of its own number. The spares follow.
  unsigned physical_channels() const { return channels() + kSpares; }
  unsigned data_spare() const { return channels(); }
  unsigned control_spare() const { return channels() + 1; }

  bool is_control(unsigned channel) const {
    return channel >= data_channels && channel != data_spare();
  }
  unsigned spare_of(unsigned channel) const {
    return is_control(channel) ? control_spare() : data_spare();
  }

  std::string channel_name(unsigned channel) const {
    static constexpr std::array kNames = {"task", "request", "spare", "control_spare"};
    if (channel < data_channels) return "ch" + std::to_string(channel);
    return kNames.at(channel - data_channels);
  }

  /// How many fibers the ladder can add. An on-chip link has no fibers.
  unsigned most_extra_fibers() const {
    return medium == Medium::kFiber ? kFibers - kLeastFibers : 0;
  }
  unsigned fibers(unsigned extra) const {
    return medium == Medium::kFiber ? kLeastFibers + extra : 0;
  }
};

/// The pipeline of a link. Delays count from the clock in which a package is granted the output.
struct LinkTiming {
  static constexpr double kClocksPerMetre = 5;
  static constexpr Cycle kToFiber = 2;  ///< The grant, then selection and encoding into the OMB.

  explicit LinkTiming(const LinkConfig& link) {
    if (link.medium == Medium::kOnChip) return;
    flight = std::max<Cycle>(1, std::llround(link.length_metres * kClocksPerMetre));
    hold = kHoldClocks;
  }

  Cycle to_decoder() const { return kToFiber + flight; }
  Cycle to_receiver() const { return to_decoder() + 1 + hold; }

  /// From spending a credit to the first clock in which it can be spent again.
  Cycle credit_loop() const { return to_receiver() + to_decoder() + 1; }

  /// How long a receiver waits for a replay: the round trip, with room for three lost reports.
  Cycle replay_timeout() const { return 2 * (to_receiver() + 1) + 4 * Cycle{kReportInterval}; }

  /// A sender gives up after one to two of these with no acknowledgement. Both directions can
  /// climb the whole ladder in less than one.
  Cycle ack_timeout() const { return 32 * replay_timeout(); }

  /// The first power of two that more than covers the wait for an acknowledgement.
  std::uint32_t resend_depth() const { return 1U << (64 - __builtin_clzll(credit_loop())); }

  Cycle flight = 1;
  Cycle hold = 0;
};

}  // namespace star
