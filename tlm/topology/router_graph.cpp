#include "star/topology/router_graph.h"

#include <algorithm>

namespace star {

RouterGraph::RouterGraph(const Topology& topology, const std::set<std::uint32_t>& dead)
    : node_ports_(topology.nodes, kNone) {
  for (const Router& router : topology.routers) {
    owners_.insert(owners_.end(), router.ports, routers());
    first_ports_.push_back(owners_.size());
  }
  peers_.assign(ports(), kNone);
  const auto number = [this](const BundlePort& end) { return first_port(end.instance) + end.port; };
  for (const Direction& direction : topology.directions) {
    if (direction.to.is_node()) continue;
    if (direction.from.is_node()) {
      node_ports_[direction.from.instance] = number(direction.to);
    } else if (dead.count(number(direction.from)) + dead.count(number(direction.to)) == 0) {
      peers_[number(direction.from)] = number(direction.to);
    }
  }
  std::vector<bool> listed(routers());
  for (const std::uint32_t port : node_ports_) {
    if (port == kNone || listed[router_of(port)]) continue;
    listed[router_of(port)] = true;
    edge_routers_.push_back(router_of(port));
  }
}

std::vector<std::uint32_t> RouterGraph::hops_from(unsigned start) const {
  std::vector<std::uint32_t> hops(routers(), kNone);
  search(start, hops);
  return hops;
}

bool RouterGraph::is_forest() const {
  std::vector<std::uint32_t> hops(routers(), kNone);
  std::size_t tree_links = 0;
  for (unsigned router = 0; router < routers(); ++router) {
    if (hops[router] == kNone) tree_links += search(router, hops).size() - 1;
  }
  return ports() - std::count(peers_.begin(), peers_.end(), kNone) ==
         2 * std::ptrdiff_t(tree_links);
}

}  // namespace star
