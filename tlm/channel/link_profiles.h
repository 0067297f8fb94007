#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "star/channel/link_config.h"

namespace star {

/// The settings that make a link one of a known design.
struct LinkProfile {
  std::string_view name;
  std::optional<SerialConfig> serial;
  Cycle router_latency = 0;
  unsigned data_channels = 1;

  void apply_to(LinkConfig& link) const {
    link.serial = serial;
    link.router_latency = router_latency;
    link.data_channels = data_channels;
  }
};

inline constexpr LinkProfile kStarProfile{"star", std::nullopt, 0, kMaxDataChannels};
inline constexpr LinkProfile kBxiProfile{"bxi", SerialConfig(), 130};

/// The frame is this project's own: four packages and a link word with its CRC-16, in whole bytes.
/// The router's 500 MHz double the four clocks of logic of a hop.
inline constexpr LinkProfile kSeaStarProfile{
    "seastar",
    SerialConfig{12, 3.2e9, 8, 10, 64, (4 * kWordsPerMessage * kDataBits + kLinkWordBits + 7) / 8,
                 false, false},
    4};

inline constexpr std::array kLinkProfiles = {kStarProfile, kBxiProfile, kSeaStarProfile};

}  // namespace star
