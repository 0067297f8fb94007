#include <stdexcept>
#include <utility>

#include <fmt/core.h>

#include "star/support/require.h"
#include "star/topology/levelled.h"

namespace star {

/// A subtree's stubs each meet those of the same number of its siblings. Fixed routing takes each
/// upward port by the next digit of the destination, so that each has a way down of its own.
Topology make_fat_tree(const std::vector<unsigned>& down, const std::vector<unsigned>& up,
                       Algorithm algorithm) {
  if (down.size() != up.size() + 1) {
    throw std::invalid_argument("a fat tree has uplinks at each level but the last");
  }
  unsigned nodes = 1;
  for (const unsigned ports : down) nodes = checked_nodes(std::uint64_t{nodes} * ports);
  for (const unsigned ports : up) require_range("a level's uplinks", ports, 1U, kMaxRouterPorts);

  Levelled tree(nodes, algorithm);
  std::vector<Tier> tiers = {{"node"}};
  std::vector<std::vector<Levelled::Stub>> subtrees;
  for (NodeId node = 0; node < nodes; ++node) subtrees.push_back({Levelled::stub_of(node)});
  for (unsigned level = 0; level < down.size(); ++level) {
    if (level != 0) tiers.push_back({fmt::format("level{}", level)});
    const std::vector<unsigned> weights(level < up.size() ? up[level] : 0, 1);
    const unsigned width = subtrees.front().size();
    std::vector<std::vector<Levelled::Stub>> parents(subtrees.size() / down[level]);
    for (unsigned parent = 0; parent < parents.size(); ++parent) {
      for (unsigned place = 0; place < width; ++place) {
        std::vector<Levelled::Stub> below;
        for (unsigned child = 0; child < down[level]; ++child) {
          below.push_back(subtrees[parent * down[level] + child][place]);
        }
        for (const auto& stub : tree.add_router(below, weights, {width}, level)) {
          parents[parent].push_back(stub);
        }
      }
    }
    subtrees = std::move(parents);
  }
  Topology topology = tree.finish(std::move(tiers));
  topology.vantage = {0};
  return topology;
}

}  // namespace star
