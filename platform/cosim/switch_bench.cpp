#include "platform/cosim/switch_bench.h"

#include "platform/cosim/switch_wiring.h"

namespace star {

SwitchBench::SwitchBench(std::uint64_t seed) : random_(seed, "cosim.switch") {
  inputs = pins_.inputs();
  outputs = pins_.outputs();
  pins_.rst_ni.set(1);
}

void SwitchBench::step() {
  const bool reset = clocks_left_ == 0;
  if (reset) start_episode();
  pins_.rst_ni.set(reset ? 0 : 1);
  expect(model_->outputs());
  if (reset) return;
  const SwitchInputs& stimulus = stimulus_->next(model_->outputs());
  drive(stimulus);
  model_->clock(stimulus);
  --clocks_left_;
}

void SwitchBench::start_episode() {
  earlier_defences_ = defences();
  if (stimulus_) earlier_credit_stalls_ += stimulus_->credit_stalls;

  // One episode in four is long enough for the 12-bit credit counts to wrap.
  clocks_left_ = 200 + random_.below(++episodes_ % 4 == 0 ? 40'000 : 2'000);
  const bool shallow = random_.chance(0.5);
  const SwitchSettings settings{1 + random_.below(SwitchPins::kVcs),
                                1 + random_.below(shallow ? 4 : SwitchPins::kMostCredits),
                                1 + random_.below(random_.chance(0.5) ? 40 : 5'000)};
  drive_settings(pins_, settings);
  model_.emplace(settings);
  stimulus_.emplace(settings, random_);
}

void SwitchBench::drive(const SwitchInputs& stimulus) {
  drive_inputs(pins_, stimulus);
  if (stimulus.table_write) ++table_writes_;
  for (const SwitchInputs::Lane& lane : stimulus.lanes) {
    not_ready_ += static_cast<std::uint64_t>(!lane.out_ready);
  }
}

void SwitchBench::expect(const SwitchOutputs& expected) {
  expect_outputs(pins_, expected);
  for (const SwitchOutputs::Lane& lane : expected.lanes) {
    forwarded_ += static_cast<std::uint64_t>(lane.package.has_value());
  }
}

DefenceCounts SwitchBench::defences() const {
  DefenceCounts total = earlier_defences_;
  if (!model_) return total;
  for (const DefenceCounts& plane : model_->outputs().counters) total += plane;
  return total;
}

Coverage SwitchBench::coverage() const {
  Coverage coverage = {
      {"forwarded", forwarded_},
      {"credit_stalls", earlier_credit_stalls_ + (stimulus_ ? stimulus_->credit_stalls : 0)},
      {"not_ready", not_ready_},
      {"table_writes", table_writes_},
      {"resets", episodes_}};
  const DefenceCounts total = defences();
  for (std::size_t i = 0; i < kDefences; ++i) coverage.emplace_back(kDefenceNames[i], total[i]);
  return coverage;
}

}  // namespace star
