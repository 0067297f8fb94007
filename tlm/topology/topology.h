#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "star/router/routing.h"
#include "star/router/routing_table.h"

namespace star {

/// Of all routers together. Each takes some kilobytes for each data channel.
inline constexpr unsigned kMaxFabricPorts = 1U << 20;

/// A bundle port: a node's only one, or one of a router's.
struct BundlePort {
  enum class Kind : std::uint8_t { kNode, kRouter };

  Kind kind = Kind::kNode;
  unsigned instance = 0;
  unsigned port = 0;

  bool is_node() const { return kind == Kind::kNode; }

  /// As `node0` or `router3`.
  std::string name() const;
};

inline BundlePort node_port(NodeId node) { return {BundlePort::Kind::kNode, node, 0}; }

inline BundlePort router_port(unsigned router, unsigned port) {
  return {BundlePort::Kind::kRouter, router, port};
}

/// One direction of a link.
struct Direction {
  BundlePort from;
  BundlePort to;
  unsigned tier = 0;  ///< Its place in Topology::tiers.
  unsigned copy = 0;  ///< Counts the links before it between the same two routers.

  Direction reversed() const { return {to, from, tier, copy}; }

  /// As `node0-router3`; or `router0-router1_2` for the second link between those.
  std::string name() const {
    return from.name() + "-" + to.name() + (copy == 0 ? "" : "_" + std::to_string(copy + 1));
  }
};

/// Links that play one part in a topology, and so are likely to be built alike.
struct Tier {
  std::string name;
  bool on_chip = false;  ///< Unless the platform says otherwise.
};

struct Router {
  unsigned ports = 3;
  RoutingTable table;
};

/// Nodes, routers with their tables, and the links between them.
struct Topology {
  unsigned nodes = 0;
  std::vector<Router> routers;
  std::vector<Direction> directions;  ///< Both directions of every link, side by side.
  std::vector<Tier> tiers = {{"node"}, {"router"}};
  std::shared_ptr<const Routing> routing{};  ///< In place of the routers' tables, if not null.

  // What its builder knows of its shape
  std::vector<unsigned> dims{};     ///< If the routers are a grid.
  unsigned group_size = 1;          ///< Routers with nodes, in a row, that belong together.
  std::vector<unsigned> vantage{};  ///< Routers, of which one is at an end of a longest path.
  bool levelled = false;            ///< Links lead up from lower numbers to higher.

  unsigned layers() const { return routing ? routing->layers : 1; }

  /// By default a link with a node is of the first tier, and any other of the second.
  void connect(const BundlePort& a, const BundlePort& b, std::optional<unsigned> tier = {});

  /// Once all are connected, if two routers may have more than one link.
  void number_parallel_links();
};

/// Each throws std::invalid_argument, naming the limit, for no nodes or too large a fabric.
unsigned checked_nodes(std::uint64_t nodes);
void require_ports(std::uint64_t of_a_router, std::uint64_t of_all);

/// Routers with nodes on their first ports, and no other link yet.
Topology make_routers_with_nodes(unsigned routers, unsigned nodes_each, unsigned other_ports);

/// Two nodes and one link.
Topology make_pair_topology();

/// One router with a node on each port.
Topology make_single_router(Router router);

/// STRs in heap order, with the nodes as leaves from left to right. Ports 0 and 1 lead down and
/// port 2 up. Throws std::invalid_argument unless there are 2 to kMaxNodes nodes.
Topology make_binary_tree(unsigned nodes);

}  // namespace star
