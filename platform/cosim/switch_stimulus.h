#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "star/support/random.h"

#include "platform/cosim/switch_model.h"

namespace star {

/// The neighbours of a bundle switch, from one reset to the next: senders of random packets that
/// keep to their credits, receivers that drain and stall at random, and a manager that rewrites the
/// routing table. Now and then each misbehaves as a damaged link would. Every plane gets its own
/// load and back-pressure, and for each defence one plane provokes it all the time.
class SwitchStimulus {
 public:
  SwitchStimulus(const SwitchSettings& settings, RandomStream& random);

  /// The inputs for a clock in which the switch shows `outputs`.
  const SwitchInputs& next(const SwitchOutputs& outputs);

  /// The senders that had no credit in that clock.
  unsigned credit_stalls() const { return credit_stalls_; }

 private:
  /// Chances in 65,536.
  struct Mood {
    unsigned load, drain, ready, damage;
    unsigned longest_packet;
    std::optional<Defence> provokes;
  };
  struct OpenPacket {
    NodeId destination = 0;
    unsigned left = 0;
  };

  bool chance(unsigned in_65536) {
    return in_65536 >= 1U << 16 || (in_65536 != 0 && random_.below(1U << 16) < in_65536);
  }
  void manage_table();
  NodeId choose_destination(PortId port);
  void send(PortId port, const Mood& mood, const CreditReport& credit);
  void spoil(Context& context, const Mood& mood);
  void receive(PortId port, const Mood& mood, const std::optional<Package>& package);

  RandomStream& random_;
  FlowControl far_;
  std::array<Mood, SwitchPins::kPlanes> moods_{};
  std::array<std::array<OpenPacket, SwitchPins::kVcs>, SwitchPins::kLanes> packets_;
  std::array<Interval, SwitchPins::kIntervals + 1> intervals_;
  SwitchInputs inputs_;
  const unsigned first_zone_;
  const unsigned filling_pace_;  ///< The chance of a write until each entry has had one.
  unsigned filled_ = 0;
  unsigned credit_stalls_ = 0;
  Cycle now_ = 0;
};

}  // namespace star
