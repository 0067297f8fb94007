#pragma once

#include <cstdint>

#include "star/channel/link_message.h"
#include "star/channel/link_word.h"

namespace star {

/// Passes on what the EDC pipe releases, counts it, and holds ER from an uncorrectable message
/// until its replay begins.
class IncomingSelector {
 public:
  static constexpr unsigned kMaxReplays = 8;

  enum class State : std::uint8_t {
    kAccepting,
    kAwaiting,  ///< ER: everything is dropped until the marker.
    kResuming,  ///< The marker came; the next message completes the recovery.
    kDown,
  };

  State state() const { return state_; }
  bool er() const { return state_ == State::kAwaiting; }
  bool listening() const { return state_ == State::kAccepting || state_ == State::kResuming; }

  /// Number of the next package, and so the cumulative acknowledgement.
  std::uint16_t expected() const { return wrap_count(expected_); }

  void count_package() { ++expected_; }

  /// An idle message corrects a count that a miscorrected valid bit has put out.
  void align(std::uint16_t sequence) { expected_ = sequence; }

  /// Asks for a replay; or gives the channel up, after kMaxReplays with no progress.
  void raise_er() {
    state_ = fruitless_replays_++ == kMaxReplays ? State::kDown : State::kAwaiting;
    ++attempt_;
  }

  /// A marker for an attempt that has timed out is ignored: another replay is on its way.
  void see_marker(const LinkMessage& marker) {
    if (!er() || marker.attempt != attempt_) return;
    state_ = State::kResuming;
    align(marker.sequence);
  }

  void resume() {
    state_ = State::kAccepting;
    fruitless_replays_ = 0;
  }

  /// What the control channels tell the sender.
  LinkMessage report(unsigned channel) const {
    return {state_ == State::kDown ? LinkMessage::Kind::kDown : LinkMessage::Kind::kSourceError,
            static_cast<std::uint8_t>(channel), attempt_, expected()};
  }

 private:
  std::uint16_t expected_ = 0;
  State state_ = State::kAccepting;
  std::uint8_t attempt_ = 0;
  std::uint8_t fruitless_replays_ = 0;
};

}  // namespace star
