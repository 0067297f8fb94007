#include "platform/config/link_keys.h"

#include <boost/algorithm/string/case_conv.hpp>

#include "star/channel/link_profiles.h"

#include "platform/config/memory_settings.h"

namespace star {
namespace {

const Dimension& bits_per_second() {
  static const Dimension dimension{"a bit rate",
                                   {{"Mb/s", 1e6}, {"Gb/s", 1e9}},
                                   {{"Mbit/s", 1e6}, {"Gbit/s", 1e9}, {"GT/s", 1e9}}};
  return dimension;
}

SerialConfig& serial_of(const Value& value, LinkConfig& link) {
  if (!link.serial) {
    value.fail(
        "only a serial link has this; expected `profile: bxi`, `profile: seastar` or `protocol: "
        "serial` beside it");
  }
  return *link.serial;
}

void read_profile(const Value& value, LinkConfig& link) {
  Names names;
  for (const LinkProfile& profile : kLinkProfiles) names.push_back(profile.name);
  const std::string_view name = value.choice(names);
  for (const LinkProfile& profile : kLinkProfiles) {
    if (profile.name == name) profile.apply_to(link);
  }
}

void read_protocol(const Value& value, LinkConfig& link) {
  if (value.choice({"star", "serial"}) == "star") {
    link.serial.reset();
  } else if (!link.serial) {
    link.serial = SerialConfig();
  }
}

void read_medium(const Value& value, LinkConfig& link) {
  link.medium = value.choice({"fiber", "on_chip"}) == "fiber" ? Medium::kFiber : Medium::kOnChip;
}

void read_router_latency(const Value& value, LinkConfig& link) {
  link.router_latency = value.clocks(0, kLongestRouterLatency * kClockPeriod);
  if (link.router_latency % 2 != 0) value.reject("an even number of ns, as each port takes half");
}

void read_encoding(const Value& value, LinkConfig& link) {
  constexpr std::string_view kExpected =
      "data bits and line bits, as in 8b/10b or 64b/66b, or none";
  SerialConfig& serial = serial_of(value, link);
  const std::string text = value.is("none") ? "1b/1b" : boost::to_lower_copy(value.text(kExpected));
  const std::size_t middle = text.find("b/");
  if (middle == std::string::npos || text.back() != 'b') value.reject(kExpected);
  const auto data = parse_whole_number(text.substr(0, middle), 1, kMaxEncodingBits);
  const auto line = parse_whole_number(text.substr(middle + 2, text.size() - middle - 3),
                                       data.value_or(1), kMaxEncodingBits);
  if (!data || !line) value.reject(kExpected);
  serial.data_bits = *data;
  serial.line_bits = *line;
}

template <unsigned SerialConfig::*kField>
void read_frame_bytes(const Value& value, LinkConfig& link) {
  serial_of(value, link).*kField = read_size(value, kLeastFrameBytes, kMaxFrameBytes);
}

void read_fall_back(const Value& value, LinkConfig& link) {
  SerialConfig& serial = serial_of(value, link);
  serial.drop_lanes = serial.half_rate = false;
  if (value.is("none")) return;
  for (const Value& step :
       value.is_list() || value.is_null() ? value.items() : std::vector{value}) {
    const bool lanes = step.choice({"drop_lanes", "half_rate"}) == "drop_lanes";
    (lanes ? serial.drop_lanes : serial.half_rate) = true;
  }
}

}  // namespace

const std::vector<LinkKey>& link_keys() {
  using V = const Value&;
  using L = LinkConfig&;
  static const std::vector<LinkKey> keys = {
      {"link.profile", read_profile},
      {"link.medium", read_medium},
      {"link.length", [](V v, L l) { l.length_metres = v.quantity(metres(), 0, kMaxFiberMetres); }},
      {"link.data_channels", [](V v, L l) { l.data_channels = v.integer(1, kMaxDataChannels); },
       false},
      {"link.ber", [](V v, L l) { l.ber = v.quantity(plain_number(), 0, 1); }},
      {"link.error_window",
       [](V v, L l) { l.error_window = v.clocks(0, kLongestErrorWindow * kClockPeriod); }},
      {"link.router_latency", read_router_latency},
      {"link.protocol", read_protocol},
      {"link.lanes", [](V v, L l) { serial_of(v, l).lanes = v.integer(1, kMaxLanes); }},
      {"link.lane_rate",
       [](V v, L l) {
         serial_of(v, l).lane_rate = v.quantity(bits_per_second(), kLeastLaneRate, kMostLaneRate);
       }},
      {"link.encoding", read_encoding},
      {"link.frame_payload", read_frame_bytes<&SerialConfig::frame_payload>},
      {"link.frame_size", read_frame_bytes<&SerialConfig::frame_size>},
      {"link.fall_back", read_fall_back},
  };
  return keys;
}

}  // namespace star
