#pragma once

#include <optional>

#include "star/channel/link_statistics.h"

namespace star {

struct FallBack {
  std::optional<Recovery::Action> action;
  SerialMode mode;
  bool lane_lost = false;
};

/// A serial link's next step. Lanes that are lost or noisy go; noise on all halves the rate.
inline FallBack next_fall_back(const std::optional<SerialConfig>& serial, SerialMode mode,
                               LaneHealth health) {
  if (!serial) return {};
  const bool lane_lost = (health.lost & ~mode.dropped) != 0;
  const LaneSet blamed = lane_lost ? health.lost : health.noisy;
  const SerialMode fewer{static_cast<LaneSet>(mode.dropped | blamed), mode.half_rate};
  if (serial->drop_lanes && fewer.dropped != mode.dropped &&
      fewer.dropped != low_mask(serial->lanes)) {
    return {Recovery::Action::kDropLanes, fewer, lane_lost};
  }
  if (lane_lost || !serial->half_rate || mode.half_rate) return {std::nullopt, mode, lane_lost};
  return {Recovery::Action::kHalfRate, {mode.dropped, true}};
}

}  // namespace star
