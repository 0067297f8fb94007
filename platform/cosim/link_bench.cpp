#include "platform/cosim/link_bench.h"

#include <algorithm>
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
      layout_{Medium::kFiber, 0, block == LinkBlock::kChannel ? 1 : kMaxDataChannels},
      channels_(block == LinkBlock::kChannel ? 1 : layout_.channels()),
      physicals_(physicals_of(block, layout_)),
      pins_(make_pins(layout_, channels_, physicals_)) {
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
  for (unsigned i = 0; i < physicals_.size(); ++i) {
    expect_physical(pins_, i, previous_.physicals[physicals_[i]], earlier_.physicals[physicals_[i]],
                    trained_[i]);
  }
  if (!reset) {
    drive_fibers();
    model_->clock(now_);
    sample_goals(model_->now() - 1);
    --clocks_left_;
    shorten_episode();
  }
  drive_packages();
  for (unsigned i = 0; i < channels_; ++i) {
    expect_channel(pins_, i, now_.channels[i], previous_.channels[i], earlier_.channels[i]);
  }
  std::swap(earlier_, previous_);
  std::swap(previous_, now_);
}

/// A reset would hardly ever meet a state that lasts one clock. And once a lone channel is down,
/// little is left to see.
void LinkBench::shorten_episode() {
  for (unsigned i = 0; i < channels_; ++i) {
    const bool resuming = now_.channels[i].selector.state() == IncomingSelector::State::kResuming;
    if (resuming && interruptible_ && random_.below(25 * channels_) == 0) clocks_left_ = 0;
  }
  if (channels_ == 1 && now_.channels[0].down) clocks_left_ = std::min<Cycle>(clocks_left_, 400);
}

void LinkBench::start_episode() {
  const LinkEpisode episode(episodes_++, layout_.data_channels, random_);
  clocks_left_ = episode.length;
  at_node_ = episode.at_node;
  interruptible_ = episode.plot == LinkEpisode::Plot::kFaults;
  drive_settings(pins_, episode.link);
  pins_.at_node_i.set(at_node_);
  goals_.start_episode(episode);
  model_.emplace(episode, goals_, random_);
  now_ = previous_ = earlier_ = model_->blank();
  trained_.assign(physicals_.size(), 0);
  programmed_.assign(channels_, 0);
}

/// What the RTL must ignore is random.
void LinkBench::drive_packages() {
  const std::uint32_t from_payload = kDefaultLayout.first.mask() | kDefaultLayout.last.mask();
  const std::uint32_t programmable = ~(from_payload | kDefaultLayout.valid.mask());
  for (unsigned i = 0; i < channels_; ++i) {
    const LinkClock::Channel& before = previous_.channels[i];
    const Package noise = random_package(random_);
    Package package = before.granted.value_or(noise);
    if (at_node_) package.context.bits ^= noise.context.bits & ~from_payload;
    drive_channel(pins_, i, before.granted, before.reported);
    pins_.tx_package_i.set(i, package);

    const std::optional<Package>& next = now_.channels[i].granted;
    const std::uint32_t wanted = next ? next->context.bits & programmable : programmed_[i];
    const bool write = at_node_ && std::exchange(programmed_[i], wanted) != wanted;
    pins_.context_write_i.set(i, at_node_ ? write : noise.payload.high % 2 == 0);
    pins_.context_i.set(i,
                        write ? wanted | (noise.payload.low & ~programmable) : noise.payload.low);
  }
  // As one about channel 0 would be, but for its valid bit.
  const std::uint64_t no_report =
      random_.bits() & low_mask(kLinkMessageBits - 1) & ~(low_mask(8) << (kCountBits + 8));
  pins_.heard_i.set(previous_.heard ? bits_of(*previous_.heard) : no_report);
}

void LinkBench::drive_fibers() {
  for (unsigned i = 0; i < physicals_.size(); ++i) {
    const LitFrame* arrival = model_->arrival(physicals_[i]);
    if (arrival == nullptr) {
      pins_.light_i.set(i, random_.bits());
      continue;
    }
    const auto& [frame, fibers, entered] = *arrival;
    omb::Wires wires = omb::spread(frame, fibers == 0 ? kLeastFibers : fibers, entered);
    if (random_.below(16) == 0) add_noise(wires, *arrival);
    trained_[i] = omb::trained(wires, fibers);
    // Any other pattern than the first two, three or four is a loss of signal too.
    unsigned light = fibers == 0 ? random_.below(1U << kFibers) : low_mask(fibers);
    if (fibers == 0 && light >= low_mask(kLeastFibers) && (light & (light + 1)) == 0) light = 0;
    drive_physical(pins_, i, wires, light);
  }
}

/// Flips a bit that is no part of the frame. Fibers with no light may show their training too.
void LinkBench::add_noise(omb::Wires& wires, const LitFrame& arrival) {
  if (random_.chance(0.5)) {
    const omb::Wires all = omb::spread(arrival.frame, kFibers, arrival.entered);
    std::copy(all.begin() + arrival.fibers, all.end(), wires.begin() + arrival.fibers);
  }
  const unsigned fiber = random_.below(kFibers);
  unsigned place = random_.below(omb::kFiberBits);
  if (fiber < arrival.fibers && (place - kTrainingBits) * arrival.fibers + fiber < kFrameBits) {
    place %= kTrainingBits;
  }
  wires[fiber][place / 64] ^= std::uint64_t{1} << (place % 64);
}

void LinkBench::sample_goals(Cycle clock) {
  for (unsigned i = 0; i < channels_; ++i) goals_.sample(i, now_, model_->core(i), clock);
  for (unsigned i = 0; i < physicals_.size(); ++i) {
    goals_.sample(now_.physicals[physicals_[i]], i >= channels_);
  }
  goals_.end_clock();
}

}  // namespace star
