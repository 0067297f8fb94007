#include "star/channel/link_state.h"

#include <utility>

namespace star {

LinkState::LinkState(const LinkConfig& link, std::vector<LinkEnd> places, FlowControl& flow_control,
                     bool takes_every_clock)
    : config(link),
      timing(link),
      to_receiver(timing.to_receiver()),
      most_when_ready(timing.resend_depth() - kToGate),
      every_clock(takes_every_clock),
      map(link, std::move(places)),
      flow(flow_control),
      ends(map.size()),
      last_sent(std::size_t{map.first_spare()} * flow.vcs, ~std::uint32_t{0}),
      cables(map, timing.flight) {
  for (PortId port = 0; port < map.size(); ++port) {
    const bool connected = map[port].peer != LinkEnd::kUnconnected;
    ends[port].peer = map[port].peer;
    ends[port].careful = ends[port].careful_words = every_clock || map[port].cut;
    if (map.is_spare(port)) continue;
    if (!connected) flow.gates.set_down(port, true);
    flow.reporter.with_news().add(port, every_clock && connected);
  }
}

}  // namespace star
