#include "star/channel/link_state.h"

#include <utility>

namespace star {

LinkState::LinkState(const LinkConfig& link, std::vector<LinkEnd> places, FlowControl& flow_control)
    : config(link),
      timing(link),
      to_receiver(timing.to_receiver()),
      most_when_ready(timing.resend_depth() - kToGate),
      map(link, std::move(places)),
      flow(flow_control),
      ends(map.size()),
      last_sent(std::size_t{map.first_spare()} * flow.vcs, ~std::uint32_t{0}),
      cables(map, timing.flight) {
  for (PortId port = 0; port < map.size(); ++port) {
    ends[port].peer = map[port].peer;
    ends[port].careful = ends[port].careful_words = map[port].cut;
    if (!map.is_spare(port) && map[port].peer == LinkEnd::kUnconnected) {
      flow.gates.set_down(port, true);
    }
  }
}

}  // namespace star
