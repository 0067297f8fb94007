#pragma once

#include "star/fabric/fabric_config.h"

#include "platform/partition/transport.h"

namespace star {

/// The routers, each as heavy as its ports and its nodes', and the links between them. A short link
/// is heavy, since the shortest that is cut sets how often all partitions must meet.
WeightedGraph graph_to_cut(const FabricConfig& config);

/// `cut` has the partition of each router. If it is empty, each partition gets a run of the nodes,
/// and the routers nearest to those. A node goes with its router, and node 0 is in partition 0.
Share::Owners plan_owners(const Topology& topology, std::vector<std::uint32_t> cut, unsigned count);

}  // namespace star
