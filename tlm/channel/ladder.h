#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "star/channel/transmitters.h"

namespace star {

/// Recovery, for many channel cores: when each incoming selector takes a step, who gets a spare,
/// when reports are repeated, and when a channel is given up.
class Ladder {
 public:
  Ladder(LinkState& state, Transmitters& transmitters);

  /// Before the first clock, for a port whose messages or acknowledgements can be hit.
  void expose(PortId port);

  /// The port that receives from a physical channel.
  PortId user_of(PortId physical) const { return spares_.swap(physical); }

  /// An EDC pipe raises a flag in the next clock.
  void notice(PortId physical, Cycle now) { flags_.push(now + 1) = physical; }

  /// The far end has given up: this one does in the next clock.
  void follow_down(PortId port, Cycle now);

  void start_clock(Cycle now) {
    if (STAR_UNLIKELY(now >= next_silence_check_)) check_for_silence(now);
    timers_.fire(now, [this](PortId port) { due_.push_back(port); });
  }

  bool has_steps(Cycle now) const { return !due_.empty() || flags_.next_due() <= now; }

  /// Comes before the messages that leave the hold in this clock. Gives the ports that went down.
  const std::vector<PortId>& take_steps(Cycle now);

  /// Before take_steps(): whether a port will listen after it.
  bool will_listen(PortId port, Cycle now) const;

  /// Says whether a message that leaves the hold now is accepted.
  bool resume(PortId port, Cycle now);

  Cycle next_due() const {
    return std::min({timers_.next_due(), flags_.next_due(),
                     state_.unacknowledged != 0 ? next_silence_check_ : kNever});
  }

  bool any_down() const { return any_down_; }
  bool recovering() const { return recovering_ != 0; }
  const std::vector<Recovery>& recoveries() const { return recoveries_; }

 private:
  struct Watch {
    Cycle stepped = 0;                     ///< When the last step was taken.
    Cycle window_ends = 0;                 ///< The first clock in which an error is a lone one.
    std::size_t step = 0;                  ///< Its place in `recoveries_`.
    std::optional<std::uint32_t> awaited;  ///< The oldest package at the last check for silence.
    Cycle gives_up = kNever;
  };

  void attend(PortId port, Cycle now);
  std::optional<Recovery::Cause> find_trouble(PortId port, Cycle now) const;
  void climb(PortId port, Recovery::Cause cause, Cycle now);
  void check_for_silence(Cycle now);
  void record(PortId receiver, Recovery::Action action, Recovery::Cause cause, Rung rung,
              Cycle detected);

  LinkState& state_;
  Transmitters& transmitters_;
  SpareUse spares_;
  std::vector<Watch> watches_;
  WorkList exposed_;
  Cycle next_silence_check_ = kNever;
  TimerWheel timers_;
  DelayLine<PortId> flags_;
  std::vector<PortId> due_;  ///< To be attended to in this clock.
  std::vector<PortId> fallen_;
  std::size_t recovering_ = 0;
  bool any_down_ = false;
  std::vector<Recovery> recoveries_;
};

}  // namespace star
