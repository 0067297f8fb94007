#pragma once

#include <cstdint>
#include <vector>

#include "star/topology/router_graph.h"

namespace star {

/// Counts the fewest links that part some routers from others, by Dinic's maximum flow. A search
/// goes no further from the sources than it must, so that many near cuts of a large graph are
/// quick.
class LinkCuts {
 public:
  explicit LinkCuts(const RouterGraph& graph)
      : graph_(graph),
        flows_(graph.ports()),
        levels_(graph.routers(), RouterGraph::kNone),
        next_ports_(graph.routers()) {}

  /// Stops counting at `enough`.
  std::uint32_t count(const std::vector<unsigned>& sources, const std::vector<bool>& is_sink,
                      std::uint32_t enough);

 private:
  bool mark_levels(const std::vector<unsigned>& sources, const std::vector<bool>& is_sink);
  bool augment(unsigned source, const std::vector<bool>& is_sink);

  const RouterGraph& graph_;
  std::vector<int> flows_;  ///< Out of each port: -1, 0 or 1.
  std::vector<std::uint32_t> used_ports_;
  std::vector<std::uint32_t> levels_;
  std::vector<std::uint32_t> next_ports_;
  std::vector<unsigned> reached_;
};

}  // namespace star
