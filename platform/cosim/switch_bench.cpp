#include "platform/cosim/switch_bench.h"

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
  pins_.vcs_i.set(settings.vcs);
  pins_.credits_i.set(settings.credits);
  pins_.timeout_i.set(settings.timeout);
  model_.emplace(settings);
  stimulus_.emplace(settings, random_);
}

void SwitchBench::drive(const SwitchInputs& stimulus) {
  pins_.table_write_i.set(stimulus.table_write);
  pins_.table_index_i.set(stimulus.table_index);
  pins_.table_enable_i.set(stimulus.table_entry.enabled);
  pins_.table_first_i.set(stimulus.table_entry.interval.first);
  pins_.table_last_i.set(stimulus.table_entry.interval.last);
  pins_.table_port_i.set(stimulus.table_entry.interval.port);
  if (stimulus.table_write) ++table_writes_;
  for (unsigned i = 0; i < SwitchPins::kLanes; ++i) {
    const SwitchInputs::Lane& lane = stimulus.lanes[i];
    pins_.in_down_i.set(i, lane.in_down);
    pins_.in_valid_i.set(i, lane.in_valid);
    pins_.in_package_i.set(i, lane.in_package);
    pins_.out_down_i.set(i, lane.out_down);
    pins_.out_ready_i.set(i, lane.out_ready);
    pins_.out_credit_valid_i.set(i, lane.credit_valid);
    pins_.out_credit_vc_i.set(i, lane.credit.vc);
    pins_.out_credit_count_i.set(i, lane.credit.count);
    pins_.out_credit_settled_i.set(i, lane.credit.empty);
    not_ready_ += static_cast<std::uint64_t>(!lane.out_ready);
  }
}

void SwitchBench::expect(const SwitchOutputs& expected) {
  pins_.out_package_o.clear();
  for (unsigned i = 0; i < SwitchPins::kLanes; ++i) {
    const SwitchOutputs::Lane& lane = expected.lanes[i];
    pins_.out_valid_o.set(i, lane.package.has_value());
    pins_.in_credit_vc_o.set(i, lane.credit.vc);
    pins_.in_credit_count_o.set(i, lane.credit.count);
    pins_.in_credit_empty_o.set(i, lane.credit.empty);
    if (!lane.package) continue;
    pins_.out_package_o.set(i, *lane.package);
    ++forwarded_;
  }
  for (unsigned plane = 0; plane < SwitchPins::kPlanes; ++plane) {
    for (std::size_t i = 0; i < kDefences; ++i) {
      pins_.counters[i].set(plane, expected.counters[plane][i]);
    }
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
