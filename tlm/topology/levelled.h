#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "star/topology/builders.h"

namespace star {

/// Builds a network in which a packet goes up until its destination is below, and then down. Each
/// router is added after those below it.
class Levelled {
 public:
  /// An upward port that waits for its link.
  struct Stub {
    BundlePort port;
    NodeId first;  ///< The nodes below it.
    NodeId last;
    unsigned weight = 1;  ///< Against others that lead down to the same nodes.
  };

  /// How fixed routing deals destinations to a router's equal ports, by their weights:
  /// (destination / divisor) mod modulus - offset.
  struct Spread {
    unsigned divisor = 1;
    unsigned modulus = kMaxNodes;
    unsigned offset = 0;
  };

  Levelled(unsigned nodes, Algorithm algorithm);

  static Stub stub_of(NodeId node) { return {node_port(node), node, node}; }

  /// Gives the new router's upward ports, one for each weight. The stubs are in the order of their
  /// nodes, with no gap. It has at least `ports` ports.
  std::vector<Stub> add_router(const std::vector<Stub>& below, const std::vector<unsigned>& up,
                               const Spread& spread, unsigned tier, unsigned ports = 0);

  Topology finish(std::vector<Tier> tiers);

 private:
  class Routes;

  Topology topology_;
  std::shared_ptr<Routes> routes_;
  std::uint64_t ports_ = 0;
};

}  // namespace star
