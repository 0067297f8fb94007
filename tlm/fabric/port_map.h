#pragma once

#include <cstdint>
#include <vector>

#include "star/channel/links.h"
#include "star/fabric/topology.h"
#include "star/router/switch_bank.h"

namespace star {

/// One channel of one node: the channel times the number of nodes, plus the node.
using Lane = std::uint32_t;

/// Numbers the channel ends of a fabric: first the routers', a channel at a time, then the nodes'.
class PortMap {
 public:
  /// The topology must outlive the map.
  PortMap(const Topology& topology, unsigned channels);

  PortId size() const { return first_node_port() + channels_ * topology_.nodes; }
  PortId first_node_port() const { return channels_ * router_ports_; }

  PortId port(const BundlePort& bundle, unsigned channel) const;

  std::vector<LinkEnd> link_ends(const std::vector<Direction>& cuts) const;
  std::vector<SwitchPlane> switch_planes() const;

 private:
  PortId stride(const BundlePort& bundle) const;

  const Topology& topology_;
  unsigned channels_;
  PortId router_ports_ = 0;
  std::vector<PortId> first_ports_;  ///< For each router, on channel 0.
};

}  // namespace star
