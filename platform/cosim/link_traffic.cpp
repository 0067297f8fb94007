#include "platform/cosim/link_traffic.h"

#include "star/channel/context_generator.h"

#include "platform/cosim/random_package.h"

namespace star {

LinkTraffic::LinkTraffic(FlowControl& flow, PortId ports, RandomStream& random)
    : flow_(flow), random_(random) {
  while (moods_.size() < ports) moods_.push_back(any_mood());
}

LinkTraffic::Mood LinkTraffic::any_mood() {
  const double some = random_.unit();
  return {random_.chance(0.5) ? 1 : some * some, random_.chance(0.7) ? 1 : random_.unit(),
          1 + random_.below(flow_.vcs), random_.below(kMaxNodes),
          random_.below(1U << (kContextBits - kProgramLsb))};
}

std::optional<Package> LinkTraffic::take(PortId port, Cycle now) {
  Mood& mood = moods_[port];
  if (random_.below(5000) == 0) mood = any_mood();
  const unsigned drained = random_.below(flow_.vcs);
  if (flow_.reporter.held(port, drained) != 0 && random_.chance(mood.drain)) {
    flow_.reporter.release(port, drained, 1);
  }

  const unsigned vc = random_.below(mood.vcs);
  if (!flow_.gates.can_send(port, vc) || !random_.chance(mood.load)) return std::nullopt;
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
