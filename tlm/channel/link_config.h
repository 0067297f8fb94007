#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>

#include "star/channel/serial.h"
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

inline constexpr Cycle kLongestRouterLatency = 1000;

enum class Medium : std::uint8_t { kFiber, kOnChip };

struct LinkConfig {
  Medium medium = Medium::kFiber;
  double length_metres = 2;
  unsigned data_channels = kMaxDataChannels;
  double ber = 0;               ///< Bit error rate of each channel, in each direction.
  Cycle error_window = 10'000;  ///< An error this soon after resuming climbs the ladder.

  /// In place of STAR's fibers, code and spares. Each channel is one such link.
  std::optional<SerialConfig> serial{};

  /// What a router takes beyond its logic. Half is spent at each port, within that link's flight.
  Cycle router_latency = 0;
  unsigned router_ends = 0;  ///< FabricConfig::link_of() fills it in.

  bool operator==(const LinkConfig& other) const;

  /// Throws std::invalid_argument, naming the bad field as a part of `key`.
  void validate(const std::string& key) const;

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

  bool has_spares() const { return !serial; }
  bool has_fibers() const { return medium == Medium::kFiber && !serial; }

  /// How many fibers the ladder can add.
  unsigned most_extra_fibers() const { return has_fibers() ? kFibers - kLeastFibers : 0; }
  unsigned fibers(unsigned extra) const { return has_fibers() ? kLeastFibers + extra : 0; }
};

/// The pipeline of a link. Delays count from the clock in which a package is granted the output.
struct LinkTiming {
  static constexpr double kClocksPerMetre = 5;
  static constexpr Cycle kToFiber = 2;  ///< The grant, then selection and encoding into the OMB.

  /// Packages that wait for a serial link with its gate open: they cover the gate's delay.
  static constexpr unsigned kSerialBacklog = 1;

  explicit LinkTiming(const LinkConfig& link);

  Cycle to_decoder() const { return kToFiber + flight; }
  Cycle to_receiver() const { return to_decoder() + 1 + hold; }

  /// From spending a credit to the first clock in which it can be spent again.
  Cycle credit_loop() const { return to_receiver() + to_decoder() + 1; }

  /// The credits that keep the link busy.
  Cycle round_trip() const {
    return static_cast<Cycle>(std::ceil(static_cast<double>(credit_loop()) / message_clocks)) +
           backlog;
  }

  /// How long a receiver waits for a replay: the round trip, with room for three lost reports.
  Cycle replay_timeout() const { return 2 * (to_receiver() + 1) + 4 * Cycle{kReportInterval}; }

  /// A sender gives up after one to two of these with no acknowledgement. Both directions can
  /// climb the whole ladder in less than one.
  Cycle ack_timeout() const { return 32 * replay_timeout(); }

  /// The first power of two that more than covers the wait for an acknowledgement.
  std::uint32_t resend_depth() const { return 1U << (64 - __builtin_clzll(round_trip())); }

  /// The cable, the ports of routers, and a frame, which a receiver checks before it takes any
  /// part.
  Cycle flight = 1;
  Cycle hold = 0;
  double message_clocks = 1;  ///< From one message to the next, at the full rate.
  unsigned backlog = 0;
};

}  // namespace star
