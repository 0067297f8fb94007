#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "star/topology/topology.h"

namespace star {

/// Taken on the graph of routers, between those that have nodes; these must be connected.
struct Metrics {
  /// The fewest links that part the routers with nodes into halves. A group stays whole.
  struct Bisection {
    std::uint32_t at_least;
    std::uint32_t at_most;  ///< The best cut that was found.
  };

  unsigned max_router_ports = 0;          ///< That have links.
  std::vector<std::uint64_t> tier_links;  ///< Nodes' links too.
  unsigned diameter = 0;

  /// Neither is defined with fewer than two such routers.
  std::optional<std::uint32_t> connectivity;
  std::optional<Bisection> bisection;
};

/// `greatest_load` is that of a RouteSurvey, for any routing: a cut must carry half of all pairs.
Metrics measure(const Topology& topology, double greatest_load);

}  // namespace star
