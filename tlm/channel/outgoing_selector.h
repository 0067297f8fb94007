#pragma once

#include <cstdint>

#include "star/channel/link_message.h"

namespace star {

/// Chooses what goes out in each clock, and whether through this channel's OMB or the spare's.
/// It holds DestER.
class OutgoingSelector {
 public:
  /// In falling order of priority.
  enum class Source : std::uint8_t { kReport, kMarker, kResendQueue, kIdle };

  Source select(bool report, bool backlog) const {
    if (report) return Source::kReport;
    if (dest_er_) return Source::kMarker;
    return backlog ? Source::kResendQueue : Source::kIdle;
  }

  /// High from a source error message until the marker that answers it.
  bool dest_er() const { return dest_er_; }
  Rung rung() const { return rung_; }

  /// Raises DestER and moves to the rung asked for, unless the request was served before.
  bool request_replay(const LinkMessage& request) {
    if (request.attempt == attempt_) return false;
    attempt_ = request.attempt;
    rung_ = request.rung;
    dest_er_ = true;
    return true;
  }

  /// Gives the attempt that the marker answers.
  std::uint8_t take_marker() {
    dest_er_ = false;
    return attempt_;
  }

 private:
  Rung rung_;
  std::uint8_t attempt_ = 0;
  bool dest_er_ = false;
};

}  // namespace star
