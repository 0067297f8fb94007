#include "platform/rtl/shadowed_end.h"

#include <utility>

#include "star/fabric/fabric.h"

namespace star {
namespace {

LinkClock blank_clock() {
  return {std::vector<LinkClock::Channel>(Lanes::kChannels),
          std::vector<LinkClock::Physical>(Lanes::kPhysicals), std::nullopt};
}

/// What both ends send for ever on a lane that the platform does not use.
const Passage& idle_passage() {
  static const Passage idle{{encode(LinkMessage().pack()), LinkWord().pack()}, {}, kLeastFibers};
  return idle;
}

}  // namespace

ShadowedEnd::ShadowedEnd(Fabric& fabric, const Direction& outwards)
    : timing_(fabric.config().link_of(outwards)),
      lanes_(fabric.config().link),
      block_(fabric, outwards),
      previous_(blank_clock()),
      earlier_(blank_clock()) {
  Links& links = fabric.stand_ins().links();
  for (unsigned channel = 0; channel < fabric.config().link.physical_channels(); ++channel) {
    const PortId near = fabric.ports().port(outwards.from, channel);
    cores_.push_back(&links.core(near));
    outgoing_.push_back(&links.watch_fibers(near));
    incoming_.push_back(&links.watch_fibers(fabric.ports().port(outwards.to, channel)));
  }
  fabric.stand_ins().watch(*this);
}

void ShadowedEnd::clock(Cycle now) {
  if (block_.mismatch()) return;
  LinkPins& pins = block_.pins();
  LinkClock present = record(now);
  for (unsigned lane = 0; lane < Lanes::kChannels; ++lane) {
    const LinkClock::Channel& previous = previous_.channels[lane];
    drive_channel(pins, lane, previous.granted, previous.reported);
    expect_channel(pins, lane, present.channels[lane], previous, earlier_.channels[lane]);
  }
  for (unsigned lane = 0; lane < Lanes::kPhysicals; ++lane) {
    expect_physical(pins, lane, previous_.physicals[lane], earlier_.physicals[lane],
                    trained_[lane]);
  }
  drive_fibers(now);
  block_.settle(now);
  block_.compare(now);
  block_.rise();
  earlier_ = std::exchange(previous_, std::move(present));
}

LinkClock ShadowedEnd::record(Cycle now) const {
  LinkClock clock = blank_clock();
  for (unsigned lane = 0; lane < Lanes::kChannels; ++lane) {
    const std::optional<unsigned> channel = lanes_.channel(lane);
    if (!channel) {
      if (now >= timing_.to_decoder()) clock.channels[lane].heard.emplace();
      continue;
    }
    const PortSignals& signals = *block_.signals[*channel];
    const ChannelCore& core = *cores_[*channel];
    clock.channels[lane] = {signals.ready,
                            signals.down,
                            signals.granted,
                            signals.accepted,
                            signals.heard,
                            signals.reported,
                            false,
                            core.incoming_selector,
                            core.outgoing_selector.dest_er()};
  }
  const Passages sent = by_lane(outgoing_);
  for (unsigned lane = 0; lane < Lanes::kPhysicals; ++lane) {
    LinkClock::Physical& physical = clock.physicals[lane];
    physical.sent = {sent[lane].sent, sent[lane].fibers, now + LinkTiming::kToFiber};
    const Passage& checked = decoding_[lane];
    if (!checked.dark && checked.hit.message.any()) {
      physical.status = decode(checked.arrived().message).status;
    }
  }
  return clock;
}

ShadowedEnd::Passages ShadowedEnd::by_lane(const std::vector<const Passage*>& passages) const {
  Passages lanes;
  for (unsigned lane = 0; lane < lanes.size(); ++lane) {
    const std::optional<unsigned> channel = lanes_.channel(lane);
    lanes[lane] = channel ? *passages[*channel] : idle_passage();
    lanes[lane].sent.message = lanes_.as_in_rtl(lanes[lane].sent.message);
  }
  return lanes;
}

/// The register in front of the decoder takes the last clock of the flight.
void ShadowedEnd::drive_fibers(Cycle now) {
  in_flight_.push_back(by_lane(incoming_));
  if (now + 1 < timing_.to_decoder()) return;
  decoding_ = in_flight_.front();
  in_flight_.pop_front();
  for (unsigned lane = 0; lane < Lanes::kPhysicals; ++lane) {
    const Passage& passage = decoding_[lane];
    const omb::Wires wires =
        omb::spread(passage.arrived(), passage.fibers, now + 1 - timing_.flight);
    const unsigned lit = passage.dark ? 0 : passage.fibers;
    drive_physical(block_.pins(), lane, wires, low_mask(lit));
    trained_[lane] = low_mask(lit);
  }
}

}  // namespace star
