#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "star/channel/link_message.h"
#include "star/channel/link_statistics.h"
#include "star/channel/link_word.h"

namespace star {

/// Takes messages and link words from this channel's EDC pipe or from the spare's, and counts the
/// packages. It holds ER from an uncorrectable message until the replay begins, and picks the rung
/// of each replay.
class IncomingSelector {
 public:
  enum class State : std::uint8_t {
    kAccepting,
    kAwaiting,  ///< ER: everything is dropped until the marker.
    kResuming,  ///< The marker came; the next message completes the recovery.
    kDown,
  };

  /// What the choice of a step depends on, beside the selector's own state.
  struct Situation {
    bool dark = false;      ///< The signal is lost.
    bool recent = false;    ///< Within the error window.
    bool can_move = false;  ///< The other physical channel has light, and is this one's to take.
    unsigned most_extra_fibers = 0;
    std::optional<Recovery::Action> fall_back{};  ///< The next step of a serial link.
  };

  State state() const { return state_; }
  Rung rung() const { return rung_; }
  bool er() const { return state_ == State::kAwaiting; }
  bool down() const { return state_ == State::kDown; }
  bool listening() const { return state_ == State::kAccepting || state_ == State::kResuming; }

  /// Once true, it stays so: no other channel gets the spare, even if this one leaves it.
  bool owns_spare() const { return owns_spare_; }

  /// Number of the next package, and so the cumulative acknowledgement.
  std::uint16_t expected() const { return wrap_count(expected_); }

  void count_package() { ++expected_; }

  /// An idle message corrects a count that a miscorrected valid bit has put out.
  void align(std::uint16_t sequence) { expected_ = sequence; }

  /// One garbled link word in 65,536 has a good CRC, so those that follow a bad one do not count.
  bool trusts_word(Cycle now) const { return now >= trusts_from_; }
  void lose_word(Cycle now) { trusts_from_ = std::max(trusts_from_, now + kWordsToTrust + 1); }

  /// Takes the next step of the ladder, and says which.
  Recovery::Action raise_er(const Situation& situation);

  void go_down();

  /// A marker for an attempt that has timed out is ignored: another replay is on its way.
  void see_marker(const LinkMessage& marker, Cycle now);

  void resume();

  /// What the control channels tell the sender.
  LinkMessage report(unsigned channel) const;

 private:
  void move(unsigned extra_fibers);

  Cycle trusts_from_ = 0;
  std::uint16_t expected_ = 0;
  State state_ = State::kAccepting;
  std::uint8_t attempt_ = 0;
  std::uint8_t fruitless_replays_ = 0;  ///< Since the last progress, or the last new rung.
  Rung rung_;
  bool owns_spare_ = false;
};

}  // namespace star
