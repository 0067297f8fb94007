#include "platform/cosim/switch_goals.h"

namespace star {
namespace {

using Pins = SwitchPins;

constexpr std::uint64_t kCounterRange = 1U << 16;

/// The bin of a value from 1 to `most`: the least, between, or the most.
unsigned extreme(unsigned value, unsigned most) {
  return static_cast<unsigned>(value > 1) + static_cast<unsigned>(value == most);
}

}  // namespace

void SwitchGoals::start_episode(SwitchModel& model, const SwitchSettings& settings) {
  model.set_probe(this);
  model_ = &model;
  settings_ = settings;
  grants_ = {};
  counters_ = {};
  resets_.hit();
  setting_.hit(extreme(settings.vcs, Pins::kVcs), extreme(settings.credits, Pins::kMostCredits));
}

void SwitchGoals::start_clock(const SwitchInputs& inputs, unsigned credit_stalls) {
  inputs_ = &inputs;
  credit_stalls_ += credit_stalls;
  if (inputs.table_write) {
    table_writes_.hit();
    write_.hit(std::min(inputs.table_index, Pins::kIntervals + 1), inputs.table_entry.enabled);
  }
  // One plane is a fair sample of what comes in every clock, and costs an eighteenth.
  for (PortId port = 0; port < Pins::kPorts; ++port) {
    const SwitchInputs::Lane& lane = inputs.lanes[port];
    if (!lane.out_ready) not_ready_.hit();
    if (!lane.credit_valid) continue;
    report_.hit((lane.credit.vc >= settings_.vcs) + (lane.credit.vc >= Pins::kVcs),
                lane.credit.empty);
  }
}

void SwitchGoals::routed(PortId input, const Package& package, unsigned route, Cycle /*now*/) {
  const unsigned port = input % Pins::kPorts;
  route_.hit(port, route >= Pins::kPorts ? 2 : static_cast<int>(route == port));
  if (model_->outputs().lanes[input].credit.count == low_mask(kCountBits)) count_wrap_.hit();
  if (!kDefaultLayout.first.set_in(package.context)) return;
  const NodeId destination = kDefaultLayout.destination.of(package.context);
  for (unsigned n = 0; n < Pins::kIntervals; ++n) {
    const auto& [enabled, interval] = model_->entry(n);
    const std::array edges = {interval.first - 1, interval.first, interval.last, interval.last + 1};
    for (unsigned edge = 0; edge < edges.size(); ++edge) {
      if (destination == edges[edge]) edge_.hit(n, enabled, edge);
    }
  }
}

void SwitchGoals::queue_changed(PortId /*input*/, unsigned vc, unsigned size, Cycle /*now*/) {
  level_.hit(vc, std::min(size, 2U) + (size > settings_.credits) + (size > Pins::kMostCredits));
}

void SwitchGoals::granted(PortId input, PortId output, const Package& package, Cycle now) {
  const unsigned vc = kDefaultLayout.vc.of(package.context);
  const bool first = kDefaultLayout.first.set_in(package.context);
  const bool last = kDefaultLayout.last.set_in(package.context);
  const SwitchInputs::Lane& lane = inputs_->lanes[output];
  const bool reported = lane.credit_valid && lane.credit.vc == vc;
  forwarded_.hit();
  turn_.hit(input % Pins::kPorts, output % Pins::kPorts, vc);
  grant_.hit(2 * first + last, model_->gates().available(output, vc) == 0,
             reported + (reported && lane.credit.empty));
  const Grant before = std::exchange(grants_[output], {now, input, vc, last});
  if (!settings_.classes.empty())
    weight_.hit(vc, settings_.classes[vc].weight > 1, vc == before.vc);
  if (before.at + 1 == now) handover_.hit(before.last, input != before.input, vc != before.vc);
}

void SwitchGoals::defended(PortId input, Defence defence, Cycle now) {
  defence_.hit(defence);
  defence_at_.hit(defence, input % Pins::kPorts);
  if (defence == Defence::kClosedPacket) {
    closing_.hit(inputs_->lanes[input].in_down, now % settings_.timeout == 0);
  }
  const std::uint64_t count = ++counters_[input / Pins::kPorts].of(defence);
  if (count == kCounterRange / 2) top_bit_.hit(defence);
  if (count == kCounterRange) counter_wrap_.hit();
}

Coverage SwitchGoals::coverage() const {
  Coverage coverage = group_.coverage();
  coverage.emplace_back("credit_stalls", credit_stalls_);
  return coverage;
}

}  // namespace star
