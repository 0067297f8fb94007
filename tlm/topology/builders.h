#pragma once

// The topologies of more than one path. Each throws std::invalid_argument for sizes that make no
// such network, or one that is too large.

#include <array>
#include <cstdint>
#include <vector>

#include "star/topology/topology.h"

namespace star {

enum class Algorithm : std::uint8_t {
  kMinimal,   ///< One shortest path for each source and destination.
  kAdaptive,  ///< By load. Where there are detours, this is UGAL.
  kValiant,   ///< By way of a random place.
};

constexpr Routing::Selection selection_for(Algorithm algorithm) {
  if (algorithm == Algorithm::kMinimal) return Routing::Selection::kFixed;
  return algorithm == Algorithm::kValiant ? Routing::Selection::kRandom
                                          : Routing::Selection::kAdaptive;
}

/// Dimension 0 counts fastest in the routers' numbers. A ring is a torus of one dimension.
/// There is no kValiant.
Topology make_mesh(const std::vector<unsigned>& dims, unsigned nodes_per_router = 1,
                   Algorithm algorithm = {});
Topology make_torus(const std::vector<unsigned>& dims, unsigned nodes_per_router = 1,
                    Algorithm algorithm = {});

/// The routers of each row are all connected. With one dimension, that is all routers.
Topology make_flattened_butterfly(const std::vector<unsigned>& dims, unsigned nodes_per_router = 1,
                                  Algorithm algorithm = {});

struct DragonflySizes {
  unsigned p;       ///< Nodes on a router.
  unsigned a;       ///< Routers in a group.
  unsigned h;       ///< Global ports of a router.
  unsigned groups;  ///< At most a h + 1. Each pair gets as many links as all can have.
};

Topology make_dragonfly(const DragonflySizes& sizes, Algorithm algorithm = {});

/// From the leaves up, each level's routers have `down` and `up` ports; the last has none up.
/// A Clos network is one of two levels.
Topology make_fat_tree(const std::vector<unsigned>& down, const std::vector<unsigned>& up,
                       Algorithm algorithm = {});

inline constexpr unsigned kMaxUplinks = 64;

/// Of a chip, a board and a cabinet.
struct ModuleSizes {
  std::array<unsigned, 3> parts = {4, 4, 4};  ///< PEMs, chips and boards.
  std::array<unsigned, 3> uplinks = {2, 2, 2};
};

/// The last module of each kind may have fewer parts.
Topology make_mostly_binary_tree(unsigned nodes, const ModuleSizes& sizes = {},
                                 Algorithm algorithm = {});

}  // namespace star
