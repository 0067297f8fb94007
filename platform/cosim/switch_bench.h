#pragma once

#include <cstdint>
#include <optional>

#include "platform/cosim/bench.h"
#include "platform/cosim/switch_stimulus.h"

namespace star {

/// Runs the bundle switch through episodes of random length. Each starts with a reset in the midst
/// of traffic, and has its own number of VCs, credits and timeout.
class SwitchBench : public Bench {
 public:
  explicit SwitchBench(std::uint64_t seed);

  void step() override;
  Coverage coverage() const override;

 private:
  void start_episode();
  void drive(const SwitchInputs& stimulus);
  void expect(const SwitchOutputs& expected);
  DefenceCounts defences() const;

  RandomStream random_;
  SwitchPins pins_;
  std::optional<SwitchModel> model_;
  std::optional<SwitchStimulus> stimulus_;
  Cycle clocks_left_ = 0;

  std::uint64_t episodes_ = 0;
  std::uint64_t forwarded_ = 0;
  std::uint64_t table_writes_ = 0;
  std::uint64_t not_ready_ = 0;
  std::uint64_t earlier_credit_stalls_ = 0;
  DefenceCounts earlier_defences_{};
};

}  // namespace star
