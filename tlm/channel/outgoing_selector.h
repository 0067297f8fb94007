#pragma once

#include <cstdint>

namespace star {

/// Chooses what the OMB gets in each clock, and holds DestER.
class OutgoingSelector {
 public:
  /// In falling order of priority.
  enum class Source : std::uint8_t { kReport, kMarker, kResendQueue, kIdle };

  Source select(bool backlog) const {
    if (reports_ != 0) return Source::kReport;
    if (dest_er_) return Source::kMarker;
    return backlog ? Source::kResendQueue : Source::kIdle;
  }

  /// High from a source error message until the marker that answers it.
  bool dest_er() const { return dest_er_; }

  /// Raises DestER, unless the message repeats one that was already served.
  bool request_replay(std::uint8_t attempt) {
    if (attempt == attempt_) return false;
    attempt_ = attempt;
    dest_er_ = true;
    return true;
  }

  /// Gives the attempt that the marker answers.
  std::uint8_t take_marker() {
    dest_er_ = false;
    return attempt_;
  }

  /// On a control channel: queues a report about another channel of the bundle, or about itself.
  void request_report(unsigned channel) { reports_ |= 1U << channel; }

  /// Gives the lowest channel that waits to be reported.
  unsigned take_report() {
    const unsigned channel = __builtin_ctz(reports_);
    reports_ &= reports_ - 1;
    return channel;
  }

 private:
  std::uint32_t reports_ = 0;
  std::uint8_t attempt_ = 0;
  bool dest_er_ = false;
};

}  // namespace star
