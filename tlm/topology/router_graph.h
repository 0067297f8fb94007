#pragma once

#include <cstdint>
#include <set>
#include <vector>

#include "star/topology/topology.h"

namespace star {

/// The routers of a topology and the links between them. Their ports are numbered in a row, as on
/// channel 0 of a PortMap.
class RouterGraph {
 public:
  static constexpr std::uint32_t kNone = ~std::uint32_t{0};

  /// Leaves out the links at the ports that are `dead`.
  explicit RouterGraph(const Topology& topology, const std::set<std::uint32_t>& dead = {});

  unsigned routers() const { return first_ports_.size() - 1; }
  std::uint32_t ports() const { return first_ports_.back(); }

  /// That of the next router is the end of its ports.
  std::uint32_t first_port(unsigned router) const { return first_ports_[router]; }
  unsigned router_of(std::uint32_t port) const { return owners_[port]; }

  /// The router's port at the other end, or kNone.
  std::uint32_t peer(std::uint32_t port) const { return peers_[port]; }

  /// The router's port that the node hangs from; kNone in a pair.
  std::uint32_t port_of(NodeId node) const { return node_ports_[node]; }

  /// The routers that have nodes, in the order of their first.
  const std::vector<unsigned>& edge_routers() const { return edge_routers_; }

  /// Calls `visit(port, neighbour)` for each of the router's links to others.
  template <typename Visit>
  void for_each_link(unsigned router, Visit&& visit) const {
    for (std::uint32_t port = first_port(router); port < first_port(router + 1); ++port) {
      if (peers_[port] != kNone) visit(port, owners_[peers_[port]]);
    }
  }

  /// Breadth first, over the links for which `open(from, to)`. Gives the routers as they were
  /// reached, and sets their `hops`; it passes over those whose `hops` is not kNone.
  template <typename Open>
  std::vector<unsigned> search(unsigned start, std::vector<std::uint32_t>& hops,
                               Open&& open) const {
    std::vector<unsigned> reached = {start};
    hops[start] = 0;
    for (std::size_t i = 0; i < reached.size(); ++i) {
      const unsigned from = reached[i];
      for_each_link(from, [&](std::uint32_t /*port*/, unsigned to) {
        if (hops[to] != kNone || !open(from, to)) return;
        hops[to] = hops[from] + 1;
        reached.push_back(to);
      });
    }
    return reached;
  }

  std::vector<unsigned> search(unsigned start, std::vector<std::uint32_t>& hops) const {
    return search(start, hops, [](unsigned /*from*/, unsigned /*to*/) { return true; });
  }

  /// kNone for a router that cannot be reached.
  std::vector<std::uint32_t> hops_from(unsigned start) const;

  /// Whether no links form a cycle.
  bool is_forest() const;

 private:
  std::vector<std::uint32_t> first_ports_ = {0};
  std::vector<unsigned> owners_;
  std::vector<std::uint32_t> peers_;
  std::vector<std::uint32_t> node_ports_;
  std::vector<unsigned> edge_routers_;
};

}  // namespace star
