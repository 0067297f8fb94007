#include "platform/cosim/switch_bench.h"

#include "platform/cosim/random_package.h"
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
  expect_outputs(pins_, model_->outputs());
  if (reset) return;
  const SwitchInputs& stimulus = stimulus_->next(model_->outputs());
  drive_inputs(pins_, stimulus);
  goals_.start_clock(stimulus, stimulus_->credit_stalls());
  model_->clock(stimulus);
  --clocks_left_;
}

void SwitchBench::start_episode() {
  constexpr unsigned kMost = SwitchPins::kMostCredits;
  SwitchSettings settings{
      1 + random_.below(SwitchPins::kVcs),
      pick(random_, {1, 2 + random_.below(3), 1 + random_.below(kMost), kMost}),
      1 + random_.below(pick(random_, {4, 40, 40, 400, (1U << pins_.timeout_i.lane_width()) - 1}))};
  clocks_left_ = 20 + random_.below(1'000);
  // One episode in 64 is long enough for the credit counts and the counters to wrap.
  if (++episodes_ % 64 == 40) {
    clocks_left_ = 25'000 + random_.below(10'000);
    settings.credits = 4 + random_.below(kMost - 3);
    settings.timeout = 1 + random_.below(clocks_left_ / 2);
  }
  const bool weighted = random_.below(3) == 0;
  for (unsigned vc = 0; weighted && vc < settings.vcs; ++vc) {
    settings.classes.push_back(
        {1U << vc, 0, 1 + random_.below(pick(random_, {2U, 4U, 4U, 20U, kMaxWeight}))});
  }
  drive_settings(pins_, settings);
  model_.emplace(settings);
  goals_.start_episode(*model_, settings);
  stimulus_.emplace(settings, random_);
}

}  // namespace star
