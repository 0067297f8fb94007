#include "star/channel/links.h"

#include <utility>

namespace star {

Links::Links(const LinkConfig& config, std::vector<LinkEnd> ends, FlowControl& flow,
             bool every_clock)
    : state_(config, std::move(ends), flow), to_decoder_(state_.timing.to_decoder()) {
  for (PortId port = 0; port < state_.map.size(); ++port) {
    if (state_.ends[port].careful) expose(port);
    if (every_clock && connected(port)) leave_nothing_out(port);
  }
}

void Links::leave_nothing_out(PortId port) {
  LinkState::End& end = state_.ends[port];
  end.every_clock = end.careful = end.careful_words = true;
  expose(port);
  transmitters_.wake(port);
  if (!state_.map.is_spare(port)) state_.flow.reporter.with_news().add(port);
}

const Passage& Links::watch_fibers(PortId physical) {
  leave_nothing_out(physical);
  return transmitters_.watch_fibers(physical);
}

void Links::set_fiber(PortId physical, Fiber fiber) {
  expose(physical);
  expose(state_.ends[physical].peer);
  transmitters_.set_fiber(physical, std::move(fiber));
}

/// A fabric in which nothing can go wrong spends no memory on recovery.
void Links::expose(PortId port) {
  state_.edc_pipes.resize(state_.map.size());
  transmitters_.expect_trouble();
  ladder_.expose(port);
}

}  // namespace star
