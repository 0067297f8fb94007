#include "star/channel/link_state.h"

#include <utility>

namespace star {
namespace {

std::vector<Cycle> flights_of(const std::vector<LinkTiming>& timings) {
  std::vector<Cycle> flights;
  flights.reserve(timings.size());
  for (const LinkTiming& timing : timings) flights.push_back(timing.flight);
  return flights;
}

}  // namespace

LinkState::LinkState(std::vector<LinkConfig> link_kinds, std::vector<LinkEnd> places,
                     FlowControl& flow_control)
    : kinds(std::move(link_kinds)),
      timings(kinds.begin(), kinds.end()),
      map(kinds.front(), std::move(places)),
      flow(flow_control),
      cables(map, flights_of(timings)) {
  for (const LinkTiming& kind : timings) paths.push_back({kind.to_receiver(), kind.to_decoder()});
  for (PortId port = 0; port < map.first_spare(); ++port) {
    if (map[port].peer == LinkEnd::kUnconnected) flow.gates.set_down(port, true);
  }
}

void LinkState::make_ends() {
  ends.resize(map.size());
  last_sent.assign(std::size_t{map.first_spare()} * flow.vcs, ~std::uint32_t{0});
  for (PortId port = 0; port < map.size(); ++port) {
    ends[port].peer = map[port].peer;
    ends[port].kind = map[port].kind;
    ends[port].most_backlog = timing(port).backlog;
    ends[port].most_when_ready = timing(port).resend_depth() - kToGate;
    ends[port].careful = ends[port].careful_words = map[port].cut;
  }
}

}  // namespace star
