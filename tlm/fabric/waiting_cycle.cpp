#include "star/fabric/waiting_cycle.h"

#include <algorithm>
#include <cstddef>
#include <optional>

namespace star {

/// A head that waits for a packet to free its output waits, through that, for the same buffer.
std::vector<NamedBuffer> find_waiting_cycle(const Fabric& fabric) {
  const PortMap& ports = fabric.ports();
  const FlowControl& flow = fabric.flow();
  const unsigned vcs = flow.vcs;
  const PortId per_channel = ports.first_node_port() / ports.channels();
  std::vector<const Direction*> leaving(per_channel);
  for (const Direction& direction : fabric.config().topology.directions) {
    if (direction.from.is_node() || direction.to.is_node()) continue;
    leaving[ports.port(direction.from, 0)] = &direction;
  }
  std::vector<bool> seen(std::size_t{ports.first_node_port()} * vcs);
  for (std::size_t start = 0; start < seen.size(); ++start) {
    std::vector<std::size_t> path;
    std::vector<NamedBuffer> awaited;
    for (std::size_t at = start; !seen[at];) {
      seen[at] = true;
      if (flow.reporter.held(at / vcs, at % vcs) < flow.gates.credits(at / vcs)) break;
      const std::optional<Steering::Step> step = fabric.switches().awaited(at / vcs, at % vcs);
      if (!step || leaving[step->output % per_channel] == nullptr) break;
      path.push_back(at);
      const NamedBuffer& next = awaited.emplace_back(
          NamedBuffer{*leaving[step->output % per_channel], step->output / per_channel, step->vc});
      at = std::size_t{ports.port(next.direction.to, next.channel)} * vcs + next.vc;
      if (!seen[at]) continue;
      const auto again = std::find(path.begin(), path.end(), at);
      if (again != path.end()) return {awaited.begin() + (again - path.begin()), awaited.end()};
    }
  }
  return {};
}

}  // namespace star
