#include "star/fabric/topology.h"

#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace star {
namespace {

constexpr unsigned kUpPort = 2;

BundlePort node_port(unsigned node) { return {BundlePort::Kind::kNode, node, 0}; }

BundlePort router_port(unsigned router, unsigned port) {
  return {BundlePort::Kind::kRouter, router, port};
}

/// Builds what hangs from a place in the heap, numbering its leaves from `next_node`.
/// Gives the port by which it is attached.
BundlePort grow_subtree(Topology& tree, unsigned place, NodeId& next_node) {
  if (place >= tree.routers.size()) return node_port(next_node++);
  std::vector<Interval> below;
  for (unsigned port = 0; port < kUpPort; ++port) {
    const NodeId first = next_node;
    tree.connect(grow_subtree(tree, 2 * place + 1 + port, next_node), router_port(place, port));
    below.push_back({first, next_node - 1, port});
  }
  tree.routers[place].table =
      RoutingTable(below, place == 0 ? std::nullopt : std::optional(kUpPort));
  return router_port(place, kUpPort);
}

}  // namespace

std::string BundlePort::name() const {
  return fmt::format("{}{}", kind == Kind::kNode ? "node" : "router", instance);
}

void Topology::connect(const BundlePort& a, const BundlePort& b, std::optional<unsigned> tier) {
  const bool has_node = a.kind == BundlePort::Kind::kNode || b.kind == BundlePort::Kind::kNode;
  directions.push_back({a, b, tier.value_or(has_node ? 0 : 1)});
  directions.push_back(directions.back().reversed());
}

Topology make_pair_topology() {
  Topology pair{2, {}, {}};
  pair.connect(node_port(0), node_port(1));
  return pair;
}

Topology make_single_router(Router router) {
  Topology star{router.ports, {std::move(router)}, {}};
  for (unsigned port = 0; port < star.nodes; ++port) {
    star.connect(node_port(port), router_port(0, port));
  }
  return star;
}

Topology make_binary_tree(unsigned nodes) {
  if (nodes < 2 || nodes > kMaxNodes) {
    throw std::invalid_argument(
        fmt::format("a binary tree has 2 to {} nodes, not {}", kMaxNodes, nodes));
  }
  Topology tree{nodes, std::vector<Router>(nodes - 1), {}};
  NodeId next_node = 0;
  grow_subtree(tree, 0, next_node);
  return tree;
}

}  // namespace star
