#include "platform/cosim/link_traffic.h"

#include "star/channel/context_generator.h"

#include "platform/cosim/random_package.h"

namespace star {

LinkTraffic::LinkTraffic(const LinkEpisode& episode, FlowControl& flow, PortId ports,
                         RandomStream& random)
    : metered_period_(episode.plot == LinkEpisode::Plot::kWholeWrap
                          ? LinkTiming(episode.link).ack_timeout()
                          : 0),
      flow_(flow),
      random_(random) {
  while (moods_.size() < ports) moods_.push_back(any_mood());
}

LinkTraffic::Mood LinkTraffic::any_mood() {
  const double some = random_.unit();
  Mood mood{random_.chance(0.5) ? 1 : some * some, random_.chance(0.7) ? 1 : random_.unit(),
            1 + random_.below(flow_.vcs), 0, 0};
  // The rest have the context that a context generator has after reset.
  if (random_.chance(0.8)) {
    mood.destination = random_.below(kMaxNodes);
    mood.program = random_.below(1U << (kContextBits - kProgramLsb));
  }
  if (metered_period_ != 0) {
    mood.drain = 1;
    mood.vcs = 1 + random_.below(flow_.vcs - 1);  // So one falls a whole wrap behind.
  }
  return mood;
}

bool LinkTraffic::offers(const Mood& mood, Cycle now) {
  if (metered_period_ == 0) return mood.load == 1 || random_.chance(mood.load);
  constexpr Cycle kWrap = 1U << kCountBits;
  return now * kWrap % metered_period_ < kWrap;
}

std::optional<Package> LinkTraffic::take(PortId port, Cycle now) {
  Mood& mood = moods_[port];
  if (now % 512 == 511 && metered_period_ == 0 && random_.chance(0.2)) mood = any_mood();
  const unsigned drained = random_.below(flow_.vcs);
  if (flow_.reporter.held(port, drained) != 0 && random_.chance(mood.drain)) {
    flow_.reporter.release(port, drained, 1);
  }

  const unsigned vc = random_.below(mood.vcs);
  if (!flow_.gates.can_send(port, vc) || !offers(mood, now)) return std::nullopt;
  flow_.gates.spend(port, vc, now);
  const Package any = random_package(random_);
  const ContextLayout& layout = flow_.layout;
  Package package = ContextGenerator(layout, mood.destination, vc, mood.program)
                        .build(any.payload, layout.first.set_in(any.context),
                               layout.last.set_in(any.context), any.extension);
  // Such a payload must not be taken for one of the link's own messages.
  if (random_.below(64) == 0) package.payload.high = ~package.payload.low;
  return package;
}

void LinkTraffic::accept(PortId port, const Package& package) {
  const unsigned vc = flow_.layout.vc.of(package.context);
  if (vc >= flow_.vcs) return;
  flow_.reporter.arrive(port, vc,
                        flow_.reporter.held(port, vc) == 0 && random_.chance(moods_[port].drain));
}

}  // namespace star
