#pragma once

#include <array>
#include <cstdint>

#include "star/support/random.h"

#include "platform/cosim/switch_model.h"

namespace star {

/// The neighbours of a bundle switch, from one reset to the next: senders of random packets that
/// keep to their credits, receivers that drain and stall at random, and a manager that rewrites the
/// routing table. Now and then each misbehaves as a damaged link would. Every plane gets its own
/// load and back-pressure.
class SwitchStimulus {
 public:
  SwitchStimulus(const SwitchSettings& settings, RandomStream& random);

  /// The inputs for a clock in which the switch shows `outputs`.
  const SwitchInputs& next(const SwitchOutputs& outputs);

  std::uint64_t credit_stalls = 0;  ///< Clocks in which a sender had no credit.

 private:
  /// Chances in 65,536.
  struct Mood {
    unsigned load, drain, ready, damage;
    unsigned longest_packet;
  };
  struct OpenPacket {
    NodeId destination = 0;
    unsigned left = 0;
  };

  bool chance(unsigned in_65536) { return random_.below(1U << 16) < in_65536; }
  void manage_table();
  NodeId choose_destination(PortId port);
  void send(PortId port, const Mood& mood, const CreditReport& credit);
  void receive(PortId port, const Mood& mood, const std::optional<Package>& package);

  RandomStream& random_;
  FlowControl far_;
  std::array<Mood, SwitchPins::kPlanes> moods_{};
  std::array<std::array<OpenPacket, SwitchPins::kVcs>, SwitchPins::kLanes> packets_;
  std::array<Interval, SwitchPins::kIntervals + 1> intervals_;
  SwitchInputs inputs_;
  Cycle now_ = 0;
};

}  // namespace star
