#pragma once

#include <cstdint>
#include <optional>

#include "platform/cosim/bench.h"
#include "platform/cosim/switch_goals.h"
#include "platform/cosim/switch_stimulus.h"

namespace star {

/// Runs the bundle switch through episodes of random length. Each starts with a reset in the midst
/// of traffic, and has its own number of VCs, credits and timeout.
class SwitchBench : public Bench {
 public:
  explicit SwitchBench(std::uint64_t seed);

  void step() override;
  Coverage coverage() const override { return goals_.coverage(); }

 private:
  void start_episode();

  RandomStream random_;
  SwitchPins pins_;
  SwitchGoals goals_;
  std::optional<SwitchModel> model_;
  std::optional<SwitchStimulus> stimulus_;
  Cycle clocks_left_ = 0;
  std::uint64_t episodes_ = 0;
};

}  // namespace star
