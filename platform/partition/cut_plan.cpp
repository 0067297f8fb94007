#include "platform/partition/cut_plan.h"

#include <algorithm>
#include <map>

#include "star/topology/router_graph.h"

namespace star {
namespace {

constexpr std::uint32_t kNobody = RouterGraph::kNone;

/// Keeps the sum over all links within 32 bits.
constexpr Cycle kHeaviestLink = 256;

std::uint32_t by_number(NodeId node, const Topology& topology, unsigned count) {
  return std::uint64_t{node} * count / topology.nodes;
}

/// Of the owners of a router's nearer neighbours, the one that has the fewest routers.
std::vector<std::uint32_t> grow_from_nodes(const Topology& topology, const RouterGraph& graph,
                                           unsigned count) {
  std::vector<std::uint32_t> owners(graph.routers(), kNobody);
  std::vector<unsigned> sizes(count);
  std::vector<unsigned> level;
  for (NodeId node = 0; node < topology.nodes; ++node) {
    if (graph.port_of(node) == kNobody) continue;
    const unsigned router = graph.router_of(graph.port_of(node));
    if (owners[router] != kNobody) continue;
    ++sizes[owners[router] = by_number(node, topology, count)];
    level.push_back(router);
  }
  while (!level.empty()) {
    std::map<unsigned, std::vector<std::uint32_t>> offers;
    for (const unsigned router : level) {
      graph.for_each_link(router, [&](std::uint32_t /*port*/, unsigned other) {
        if (owners[other] == kNobody) offers[other].push_back(owners[router]);
      });
    }
    level.clear();
    for (const auto& [router, bidders] : offers) {
      owners[router] = *std::min_element(bidders.begin(), bidders.end(),
                                         [&](auto a, auto b) { return sizes[a] < sizes[b]; });
      ++sizes[owners[router]];
      level.push_back(router);
    }
  }
  std::replace(owners.begin(), owners.end(), kNobody, 0U);
  return owners;
}

}  // namespace

WeightedGraph graph_to_cut(const FabricConfig& config) {
  const Topology& topology = config.topology;
  const Cycle longest = config.slowest_timing().to_decoder();
  WeightedGraph graph;
  for (const Router& router : topology.routers)
    graph.weights.push_back(static_cast<int>(router.ports));
  std::vector<std::map<unsigned, std::int32_t>> edges(topology.routers.size());
  for (const Direction& direction : topology.directions) {
    const auto& [from, to, tier, copy] = direction;
    if (from.is_node()) continue;
    if (to.is_node()) {
      ++graph.weights[from.instance];
    } else if (from.instance != to.instance) {
      const Cycle ratio = longest / LinkTiming(config.link_of(direction)).to_decoder();
      edges[from.instance][to.instance] +=
          static_cast<int>(std::clamp(ratio * ratio, Cycle{1}, kHeaviestLink));
    }
  }
  graph.first_edges.push_back(0);
  for (const auto& own : edges) {
    for (const auto& [neighbour, weight] : own) {
      graph.neighbours.push_back(static_cast<int>(neighbour));
      graph.edge_weights.push_back(weight);
    }
    graph.first_edges.push_back(static_cast<int>(graph.neighbours.size()));
  }
  return graph;
}

Share::Owners plan_owners(const Topology& topology, std::vector<std::uint32_t> cut,
                          unsigned count) {
  const RouterGraph graph(topology);
  Share::Owners owners{{}, cut.empty() ? grow_from_nodes(topology, graph, count) : std::move(cut)};
  for (NodeId node = 0; node < topology.nodes; ++node) {
    const std::uint32_t port = graph.port_of(node);
    owners.nodes.push_back(port == kNobody ? by_number(node, topology, count)
                                           : owners.routers[graph.router_of(port)]);
  }
  // A launcher gives its standard input to its first process, and rank 0 reads it.
  const std::uint32_t first = owners.nodes.front();
  for (std::vector<std::uint32_t>* list : {&owners.nodes, &owners.routers}) {
    for (std::uint32_t& owner : *list) owner = owner == first ? 0 : owner == 0 ? first : owner;
  }
  return owners;
}

}  // namespace star
