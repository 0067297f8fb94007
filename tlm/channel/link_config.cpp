#include "star/channel/link_config.h"

#include <tuple>

#include "star/channel/credit_gates.h"
#include "star/support/require.h"

namespace star {
namespace {

auto fields_of(const LinkConfig& link) {
  const SerialConfig serial = link.serial.value_or(SerialConfig());
  return std::tuple(link.medium, link.length_metres, link.data_channels, link.ber,
                    link.error_window, link.router_latency * link.router_ends,
                    link.serial.has_value(), serial.lanes, serial.lane_rate, serial.data_bits,
                    serial.line_bits, serial.frame_payload, serial.frame_size, serial.drop_lanes,
                    serial.half_rate);
}

void validate_serial(const SerialConfig& serial, const std::string& key) {
  require_range(key + ".lanes", serial.lanes, 1U, kMaxLanes);
  require_range(key + ".lane_rate", serial.lane_rate, kLeastLaneRate, kMostLaneRate);
  require_range(key + ".data_bits", serial.data_bits, 1U, kMaxEncodingBits);
  require_range(key + ".line_bits", serial.line_bits, serial.data_bits, kMaxEncodingBits);
  require_range(key + ".frame_payload", serial.frame_payload, kLeastFrameBytes, kMaxFrameBytes);
  require_range(key + ".frame_size", serial.frame_size, serial.frame_payload, kMaxFrameBytes);
}

}  // namespace

bool LinkConfig::operator==(const LinkConfig& other) const {
  return fields_of(*this) == fields_of(other);
}

void LinkConfig::validate(const std::string& key) const {
  require_range(key + ".length_metres", length_metres, 0.0, kMaxFiberMetres);
  require_range(key + ".data_channels", data_channels, 1U, kMaxDataChannels);
  require_range(key + ".ber", ber, 0.0, 1.0);
  require_range(key + ".error_window", error_window, Cycle{0}, kLongestErrorWindow);
  require_range(key + ".router_latency", router_latency, Cycle{0}, kLongestRouterLatency);
  if (router_latency % 2 != 0) {
    throw std::invalid_argument(
        fmt::format("{}.router_latency is {}; expected an even number", key, router_latency));
  }
  if (serial) validate_serial(*serial, key);
  if (const Cycle messages = LinkTiming(*this).round_trip(); messages >= kMaxCredits) {
    throw std::invalid_argument(
        fmt::format("{} has a round trip of {} messages, and a link's counts cover {}; expected a "
                    "shorter length or router_latency",
                    key, messages, kMaxCredits - 1));
  }
}

LinkTiming::LinkTiming(const LinkConfig& link) {
  if (link.medium == Medium::kFiber) {
    flight = std::max<Cycle>(1, std::llround(link.length_metres * kClocksPerMetre));
  }
  flight += link.router_ends * link.router_latency / 2;
  if (link.serial) {
    constexpr double kRounding = 1e-9;
    flight += static_cast<Cycle>(std::ceil(link.serial->frame_clocks() - kRounding));
    message_clocks = std::max(1.0, link.serial->message_clocks());
    backlog = kSerialBacklog;
  } else if (link.medium == Medium::kFiber) {
    hold = kHoldClocks;
  }
}

}  // namespace star
