#pragma once

// Routing that is computed from the links alone, for any graph. It takes time in proportion to the
// routers that have nodes, times the links.

#include <memory>

#include "star/topology/router_graph.h"

namespace star {

/// Ranks the routers, and lets a packet go up the ranks and then down, by the shortest such paths.
/// No cycle of waits can form, on however many layers; a packet keeps the one that it is dealt.
/// A `levelled` network is ranked by its routers' numbers, if that leaves every path.
std::shared_ptr<const Routing> make_up_down_routing(const RouterGraph& graph, unsigned nodes,
                                                    bool levelled, unsigned layers,
                                                    Routing::Selection selection);

/// Fills the routers' tables with one shortest path to each node. That may deadlock.
void route_by_shortest_paths(Topology& topology);

/// The topology's own Routing, or one that reads its tables. The topology must outlive it.
std::shared_ptr<const Routing> routing_of(const Topology& topology);

}  // namespace star
