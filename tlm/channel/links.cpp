#include "star/channel/links.h"

#include <utility>

namespace star {

Links::Links(const LinkConfig& config, std::vector<LinkEnd> ends, FlowControl& flow,
             bool every_clock)
    : state_(config, std::move(ends), flow, every_clock), to_decoder_(state_.timing.to_decoder()) {
  for (PortId port = 0; port < state_.map.size(); ++port) {
    if (state_.ends[port].careful) expose(port);
  }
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
