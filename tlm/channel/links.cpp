#include "star/channel/links.h"

#include <stdexcept>
#include <utility>

namespace star {

Links::Links(std::vector<LinkConfig> kinds, std::vector<LinkEnd> ends, FlowControl& flow,
             bool every_clock)
    : state_(std::move(kinds), std::move(ends), flow) {
  // A resend queue that a clean link can nearly fill shuts its gate now and then.
  for (const LinkTiming& timing : state_.timings) {
    if (timing.round_trip() + LinkState::kToGate > timing.resend_depth()) keep_cores();
  }
  for (PortId port = 0; port < state_.map.size(); ++port) {
    if (state_.map[port].cut || state_.link(port).serial) expose(port);
    if (every_clock && connected(port)) leave_nothing_out(port);
  }
}

void Links::keep_cores() {
  if (flawless() == nullptr) return;
  if (flawless_.used()) {
    throw std::logic_error("a probe or a stand-in must be in place before the first message");
  }
  state_.make_ends();
}

void Links::set_probe(LinkProbe* probe) {
  if (probe != nullptr) keep_cores();
  state_.probe = probe;
}

void Links::send_with_care(PortId port, const Package& package, Cycle now) {
  const LinkState::End& end = state_.ends[port];
  if (end.careful && end.core.incoming_selector.down()) return;
  if (state_.probe != nullptr)
    state_.probe->logged(port, package, end.core.resend_queue.end(), now);
  log(port, package);
  if (end.careful || end.most_backlog != 0 || transmitters_.restless(port)) {
    return transmitters_.wake(port);
  }
  transmitters_.show_next(port, now);
  state_.launch(port, now);
}

void Links::leave_nothing_out(PortId port) {
  expose(port);
  LinkState::End& end = state_.ends[port];
  end.every_clock = end.careful = end.careful_words = true;
  transmitters_.wake(port);
  if (!state_.map.is_spare(port)) state_.flow.reporter.want_word(port);
}

const Passage& Links::watch_fibers(PortId physical) {
  leave_nothing_out(physical);
  return transmitters_.watch_fibers(physical);
}

void Links::set_fiber(PortId physical, Fiber fiber) {
  expose(physical);
  expose(state_.map[physical].peer);
  transmitters_.set_fiber(physical, std::move(fiber));
}

/// A fabric in which nothing can go wrong spends no memory on recovery.
void Links::expose(PortId port) {
  keep_cores();
  state_.edc_pipes.resize(state_.map.size());
  state_.wanted_modes.resize(state_.map.first_spare());
  transmitters_.expect_trouble();
  ladder_.expose(port);
}

}  // namespace star
