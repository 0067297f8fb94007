#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "star/topology/topology.h"

namespace star {

/// The nodes and routers that one partition of a fabric simulates. By default it has them all.
class Share {
 public:
  /// The partition of each.
  struct Owners {
    std::vector<std::uint32_t> nodes;
    std::vector<std::uint32_t> routers;
  };

  Share() = default;
  Share(unsigned self, Owners owners) : whole_(false), self_(self), owners_(std::move(owners)) {
    for (NodeId node = 0; node < owners_.nodes.size(); ++node) {
      nodes_below_.push_back(nodes_.size());
      if (has_node(node)) nodes_.push_back(node);
    }
    nodes_below_.push_back(nodes_.size());
  }

  bool whole() const { return whole_; }
  unsigned self() const { return self_; }
  const Owners& owners() const { return owners_; }

  unsigned owner(const BundlePort& bundle) const {
    return whole_ ? 0 : (bundle.is_node() ? owners_.nodes : owners_.routers)[bundle.instance];
  }
  bool has(const BundlePort& bundle) const { return owner(bundle) == self_; }
  bool has_node(NodeId node) const { return has(node_port(node)); }
  bool has_router(unsigned router) const { return has(router_port(router, 0)); }

  /// How many of its nodes have lower numbers: for one of them, its place. `node` may be the end.
  unsigned nodes_below(NodeId node) const { return whole_ ? node : nodes_below_[node]; }
  NodeId node_at(unsigned place) const { return whole_ ? place : nodes_[place]; }

 private:
  bool whole_ = true;
  unsigned self_ = 0;
  Owners owners_;
  std::vector<NodeId> nodes_;
  std::vector<std::uint32_t> nodes_below_;
};

}  // namespace star
