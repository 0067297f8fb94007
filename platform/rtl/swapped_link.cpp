#include "platform/rtl/swapped_link.h"

#include <numeric>
#include <utility>

#include "platform/cosim/link_wiring.h"
#include "platform/rtl/pin_values.h"

namespace star {

SwappedLink::SwappedLink(Fabric& fabric, const Direction& direction)
    : lanes_(fabric.config().link),
      vcs_(fabric.config().router.vcs),
      clocks_to_rest_(LinkTiming(fabric.config().link_of(direction)).replay_timeout()),
      fibers_{RtlFibers(fabric, direction), RtlFibers(fabric, direction.reversed())},
      ends_{make_end(fabric, direction, fibers_[0], fibers_[1]),
            make_end(fabric, direction.reversed(), fibers_[1], fibers_[0])},
      doze_(std::lcm(LinkTiming(fabric.config().link_of(direction)).ack_timeout(), vcs_)) {
  fabric.stand_ins().replace(direction, *this);
  doze_.stay_awake(clocks_to_rest_);
}

SwappedLink::End SwappedLink::make_end(Fabric& fabric, const Direction& outwards,
                                       RtlFibers& outgoing, RtlFibers& incoming) {
  return {EndBlock(fabric, outwards), outgoing, incoming,
          EndMonitor(fabric, outwards, outgoing, incoming, status_),
          std::vector<LastReports>(fabric.config().link.channels())};
}

Cycle SwappedLink::next_clock(Cycle now) const {
  return doze_.awake(now) || calming_ ? now : next_event();
}

void SwappedLink::clock(Cycle now) {
  if (has_news(now)) doze_.stay_awake(now + clocks_to_rest_);
  if (!doze_.awake(now)) return;
  if (now == 0) {
    for (End& end : ends_) {
      end.block.settle(0);
      end.block.rise();
    }
  }
  doze_.catch_up(now, [this](Cycle missed) { step(missed, true); });
  if (std::exchange(calming_, false)) {
    for (RtlFibers& fibers : fibers_) fibers.calm();
  }
  step(now, false);

  if (status_.busy || status_.recovering) doze_.stay_awake(now + clocks_to_rest_);
  for (const End& end : ends_) doze_.stay_awake(end.monitor.settled_from() + clocks_to_rest_);
  if (doze_.awake(now + 1)) return;
  for (End& end : ends_) {
    for (PortSignals* signals : end.block.signals) {
      signals->accepted.reset();
      signals->heard.reset();
    }
  }
}

bool SwappedLink::has_news(Cycle now) {
  bool news = calming_ || next_event() <= now;
  for (const End& end : ends_) {
    for (unsigned channel = 0; channel < end.reported.size(); ++channel) {
      const PortSignals& signals = *end.block.signals[channel];
      news |=
          signals.granted || signals.accepted || end.reported[channel].is_news(signals.reported);
    }
  }
  return news;
}

/// Runs the RTL's clock `now` + 1. After its edge, the fibers show the frames of the model's `now`.
void SwappedLink::step(Cycle now, bool idle) {
  for (End& end : ends_) {
    take_signals(end, now, idle);
    end.incoming.deliver(end.block.pins());
    end.block.settle(now + 1);
    end.block.sample();
    end.monitor.sample(end.block.pins());
    if (!idle) give_signals(end);
    end.block.rise();
    end.block.sample();
  }
  for (End& end : ends_) end.outgoing.carry(now, end.block.pins(), end.monitor.was_down());
  status_.busy = status_.recovering = false;
  for (End& end : ends_) end.monitor.follow(now, end.granted);
}

void SwappedLink::take_signals(End& end, Cycle now, bool idle) {
  end.granted = 0;
  for (unsigned channel = 0; channel < end.reported.size(); ++channel) {
    const unsigned lane = lanes_.lane(channel);
    LastReports& reported = end.reported[channel];
    if (idle) {
      drive_channel(end.block.pins(), lane, std::nullopt, reported.on((now + 1) % vcs_));
      continue;
    }
    const PortSignals& signals = *end.block.signals[channel];
    drive_channel(end.block.pins(), lane, signals.granted, signals.reported);
    reported.note(signals.reported);
    if (signals.granted) end.granted |= 1U << lane;
  }
}

void SwappedLink::give_signals(End& end) {
  const LinkPins& pins = end.block.pins();
  for (unsigned channel = 0; channel < end.reported.size(); ++channel) {
    const unsigned lane = lanes_.lane(channel);
    PortSignals& signals = *end.block.signals[channel];
    signals.ready = is_high(pins.tx_ready_o, lane);
    signals.down = is_high(pins.tx_down_o, lane);
    signals.input_down = is_high(pins.rx_down_o, lane);
    signals.accepted = package_on(pins.rx_valid_o, pins.rx_package_o, lane);
    signals.heard.reset();
    if (!is_high(pins.tx_credit_valid_o, lane)) continue;
    signals.heard =
        credit_on(pins.tx_credit_count_o, pins.tx_credit_vc_o, pins.tx_credit_settled_o, lane);
  }
}

}  // namespace star
