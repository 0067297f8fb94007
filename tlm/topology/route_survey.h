#pragma once

#include <optional>
#include <string>
#include <vector>

#include "star/topology/topology.h"

namespace star {

/// What following every choice of a topology's routing, between all nodes, has shown.
struct RouteSurvey {
  /// The buffer at the end of a direction.
  struct Buffer {
    Direction direction;
    unsigned layer = 0;
  };

  /// Buffers that can each wait for the next, and the last for the first. Empty if none can.
  std::vector<Buffer> cycle;

  /// The first way found in which a packet does not arrive.
  std::optional<std::string> broken_route;

  /// The greatest load of a link between groups, when each group sends one unit to each other,
  /// shared by weight among the minimal choices. Zero if it was not needed to follow them.
  double greatest_load = 0;
};

/// If the routes are `trusted` to arrive, those of a tree are not followed: none of them can form a
/// cycle.
RouteSurvey survey_routes(const Topology& topology, bool trusted);

/// What that falls back on where a RouteSweep proves nothing. It needs a router, and takes time in
/// proportion to the destinations times the routers.
RouteSurvey survey_routes_one_by_one(const Topology& topology);

}  // namespace star
