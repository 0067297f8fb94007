#pragma once

#include <cstdint>
#include <vector>

#include "star/fabric/peers.h"

namespace star {

/// An undirected graph in compressed rows. Each edge is there from both ends, and only once.
struct WeightedGraph {
  std::vector<std::int32_t> weights;      ///< Of the vertices.
  std::vector<std::int32_t> first_edges;  ///< By vertex, and one for the end.
  std::vector<std::int32_t> neighbours;
  std::vector<std::int32_t> edge_weights;
};

/// What needs MPI and METIS. It is in a module that is loaded only under a launcher. All
/// partitions destroy theirs together.
class Transport : public Peers {
 public:
  /// The partition of each vertex; or nothing, without METIS or if it fails.
  virtual std::vector<std::uint32_t> cut(WeightedGraph graph) const = 0;
};

/// The module's one function. The caller owns what it gives.
extern "C" Transport* starvp_join_launch();

}  // namespace star
