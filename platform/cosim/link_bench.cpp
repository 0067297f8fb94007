#include "platform/cosim/link_bench.h"

#include <numeric>
#include <utility>

#include "platform/cosim/random_package.h"

namespace star {
namespace {

std::vector<unsigned> physicals_of(LinkBlock block, const LinkConfig& link) {
  if (block == LinkBlock::kChannel) return {0, link.data_spare()};
  std::vector<unsigned> all(link.physical_channels());
  std::iota(all.begin(), all.end(), 0);
  return all;
}

LinkPins make_pins(const LinkConfig& link, unsigned channels,
                   const std::vector<unsigned>& physicals) {
  LinkPins::Names names;
  for (const unsigned physical : physicals) names.push_back(link.channel_name(physical));
  return {{names.begin(), names.begin() + channels}, names};
}

}  // namespace

LinkBench::LinkBench(std::uint64_t seed, LinkBlock block)
    : random_(seed, "cosim.link"),
      link_{Medium::kFiber, 0, block == LinkBlock::kChannel ? 1 : kMaxDataChannels},
      channels_(block == LinkBlock::kChannel ? 1 : link_.channels()),
      physicals_(physicals_of(block, link_)),
      pins_(make_pins(link_, channels_, physicals_)) {
  inputs = pins_.inputs();
  outputs = pins_.outputs();
  if (block == LinkBlock::kChannel) {
    inputs.insert(inputs.end(), {&pins_.heard_i, &pins_.carry_i});
    outputs.insert(outputs.end(), {&pins_.report_wanted_o, &pins_.carried_o});
  }
  pins_.rst_ni.set(1);
}

void LinkBench::step() {
  const bool reset = clocks_left_ == 0;
  if (reset) start_episode();
  pins_.rst_ni.set(reset ? 0 : 1);
  expect_fibers();
  if (!reset) drive_fibers();
  LinkClock now = reset ? model_->blank() : model_->clock();
  drive_packages(now);
  expect_channels(now);
  earlier_ = std::exchange(previous_, std::move(now));
  if (!reset) --clocks_left_;
}

void LinkBench::start_episode() {
  count_steps(goals_);
  // Of eight, one is on a long fiber, and one long enough for a sender to give up.
  const std::uint64_t turn = goals_["resets"]++ % 8;
  link_.medium = turn != 1 && random_.chance(0.3) ? Medium::kOnChip : Medium::kFiber;
  link_.length_metres = turn == 1 ? 30 + random_.below(71) : 3 * random_.unit();
  const LinkTiming timing(link_);
  link_.error_window =
      random_.chance(0.3) ? LinkConfig().error_window : random_.below(timing.replay_timeout());
  clocks_left_ =
      turn == 3 ? 5 * timing.ack_timeout() / 2 : 100 + random_.below(20 * timing.replay_timeout());
  at_node_ = random_.chance(0.5);

  drive_settings(pins_, link_);
  pins_.at_node_i.set(at_node_);
  model_.emplace(link_, LinkPins::kVcs, clocks_left_, random_);
  previous_ = earlier_ = model_->blank();
  trained_.assign(physicals_.size(), 0);
  programmed_.assign(channels_, 0);
}

/// What the RTL must ignore is random.
void LinkBench::drive_packages(const LinkClock& now) {
  const std::uint32_t from_payload = kDefaultLayout.first.mask() | kDefaultLayout.last.mask();
  const std::uint32_t programmable = ~(from_payload | kDefaultLayout.valid.mask());
  for (unsigned i = 0; i < channels_; ++i) {
    const LinkClock::Channel& before = previous_.channels[i];
    const Package noise = random_package(random_);
    Package package = before.granted.value_or(noise);
    if (at_node_) package.context.bits ^= noise.context.bits & ~from_payload;
    drive_channel(pins_, i, before.granted, before.reported);
    pins_.tx_package_i.set(i, package);

    const std::optional<Package>& next = now.channels[i].granted;
    const std::uint32_t wanted = next ? next->context.bits & programmable : programmed_[i];
    const bool write = std::exchange(programmed_[i], wanted) != wanted;
    pins_.context_write_i.set(i, write);
    pins_.context_i.set(i,
                        write ? wanted | (noise.payload.low & ~programmable) : noise.payload.low);
  }
  pins_.heard_i.set(previous_.heard ? bits_of(*previous_.heard) : 0);
}

void LinkBench::drive_fibers() {
  const std::optional<std::vector<LitFrame>> arrivals = model_->take_arrivals();
  for (unsigned i = 0; i < physicals_.size(); ++i) {
    if (!arrivals) {
      pins_.light_i.set(i, random_.bits());
      continue;
    }
    const auto& [frame, fibers, entered] = (*arrivals)[physicals_[i]];
    omb::Wires wires = omb::spread(frame, fibers == 0 ? kLeastFibers : fibers, entered);
    if (random_.below(64) == 0)
      wires[random_.below(kFibers)][0] ^= 1U << random_.below(kTrainingBits);
    trained_[i] = omb::trained(wires, fibers);
    // Any other pattern than the first two, three or four is a loss of signal too.
    unsigned light = fibers == 0 ? random_.below(1U << kFibers) : low_mask(fibers);
    if (fibers == 0 && (light & (light + 1)) == 0) light = 0;
    drive_physical(pins_, i, wires, light);
  }
}

void LinkBench::expect_channels(const LinkClock& now) {
  for (unsigned i = 0; i < channels_; ++i) {
    const LinkClock::Channel& channel = now.channels[i];
    expect_channel(pins_, i, channel, previous_.channels[i], earlier_.channels[i]);
    delivered_ += static_cast<std::uint64_t>(channel.accepted.has_value());
    settled_ += static_cast<std::uint64_t>(channel.heard && channel.heard->empty);
    replays_ += static_cast<std::uint64_t>(channel.dest_er && !previous_.channels[i].dest_er);
  }
}

void LinkBench::expect_fibers() {
  for (unsigned i = 0; i < physicals_.size(); ++i) {
    const LinkClock::Physical& previous = previous_.physicals[physicals_[i]];
    expect_physical(pins_, i, previous, earlier_.physicals[physicals_[i]], trained_[i]);
    ++decoded_.at(static_cast<std::size_t>(previous.status));
  }
}

void LinkBench::count_steps(Goals& goals) const {
  if (!model_) return;
  std::vector<bool> on_spare(channels_);
  for (const auto& [step, channel, near] : model_->steps()) {
    if (!near || channel >= channels_) continue;
    ++goals[step.action_name()];
    ++goals[step.cause_name()];
    if (step.cause == Recovery::Cause::kSilence) continue;
    goals["went_home"] += static_cast<std::uint64_t>(on_spare[channel] && !step.on_spare);
    on_spare[channel] = step.on_spare;
  }
}

Coverage LinkBench::coverage() const {
  Goals goals = goals_;
  count_steps(goals);
  Coverage coverage = {{"delivered", delivered_},
                       {"replays", replays_},
                       {"settled", settled_},
                       {"corrected", decoded_[1]},
                       {"uncorrectable", decoded_[2]}};
  for (const char* name : Recovery::kCauseNames) coverage.emplace_back(name, goals[name]);
  for (const char* name : Recovery::kActionNames) coverage.emplace_back(name, goals[name]);
  for (const char* name : {"went_home", "resets"}) coverage.emplace_back(name, goals[name]);
  return coverage;
}

}  // namespace star
