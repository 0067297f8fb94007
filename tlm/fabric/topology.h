#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "star/router/routing_table.h"

namespace star {

/// A bundle port: a node's only one, or one of a router's.
struct BundlePort {
  enum class Kind : std::uint8_t { kNode, kRouter };

  Kind kind = Kind::kNode;
  unsigned instance = 0;
  unsigned port = 0;

  /// As `node0` or `router3`.
  std::string name() const;
};

/// One direction of a link.
struct Direction {
  BundlePort from;
  BundlePort to;
  unsigned tier = 0;  ///< Its place in Topology::tiers.

  Direction reversed() const { return {to, from, tier}; }

  /// As `node0-router3`.
  std::string name() const { return from.name() + "-" + to.name(); }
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

  /// By default a link with a node is of the first tier, and any other of the second.
  void connect(const BundlePort& a, const BundlePort& b, std::optional<unsigned> tier = {});
};

/// Two nodes and one link.
Topology make_pair_topology();

/// One router with a node on each port.
Topology make_single_router(Router router);

/// STRs in heap order, with the nodes as leaves from left to right. Ports 0 and 1 lead down and
/// port 2 up. Throws std::invalid_argument unless there are 2 to kMaxNodes nodes.
Topology make_binary_tree(unsigned nodes);

}  // namespace star
