#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "platform/cosim/bench.h"
#include "platform/cosim/link_model.h"
#include "platform/cosim/link_pins.h"

namespace star {

enum class LinkBlock : std::uint8_t {
  kChannel,  ///< A data channel and its spare. The model stands in for the control channels.
  kBundle,
};

/// Runs one end of a link through episodes of random length, with the model at the far end. Each
/// starts with a reset in the midst of traffic, and has its own medium, length and faults.
class LinkBench : public Bench {
 public:
  LinkBench(std::uint64_t seed, LinkBlock block);

  void step() override;
  Coverage coverage() const override { return goals_.coverage(); }

 private:
  void shorten_episode();
  void start_episode();
  void drive_packages();
  void drive_fibers();
  void add_noise(omb::Wires& wires, const LitFrame& arrival);
  void sample_goals(Cycle clock);

  RandomStream random_;
  const LinkConfig layout_;  ///< Says which channels there are.
  const unsigned channels_;
  const std::vector<unsigned> physicals_;  ///< The model's number for each of the RTL's.
  LinkPins pins_;
  LinkGoals goals_{channels_};
  std::optional<LinkModel> model_;
  LinkClock now_;
  LinkClock previous_;  ///< The RTL sends in the clock after the model's grant,
  LinkClock earlier_;   ///< and its fibers show that in the next.
  std::vector<unsigned> trained_;
  std::vector<std::uint32_t> programmed_;  ///< Each context generator's register.
  bool at_node_ = false;
  bool interruptible_ = false;  ///< The episode has no plot to see through.
  Cycle clocks_left_ = 0;
  std::uint64_t episodes_ = 0;
};

}  // namespace star
