#pragma once

#include <cstdint>
#include <vector>

#include "star/channel/bundle_map.h"
#include "star/router/switch_bank.h"
#include "star/topology/topology.h"

namespace star {

/// One channel of one node: the channel times the number of nodes, plus the node.
using Lane = std::uint32_t;

/// Numbers the channel ends of a fabric: first the routers', a channel at a time, then the nodes'.
/// The spares, which have no switch or node behind them, come after size().
class PortMap {
 public:
  /// The topology must outlive the map.
  PortMap(const Topology& topology, unsigned channels);

  unsigned channels() const { return channels_; }
  PortId size() const { return first_node_port() + channels_ * topology_.nodes; }
  PortId first_node_port() const { return channels_ * router_ports_; }

  PortId size_with_spares() const { return size() + kSpares * bundles(); }

  /// `channel` is a physical one.
  PortId port(const BundlePort& bundle, unsigned channel) const;

  std::vector<LinkEnd> link_ends(const std::vector<Direction>& cuts) const;
  std::vector<SwitchPlane> switch_planes() const;

 private:
  PortId bundles() const { return router_ports_ + topology_.nodes; }
  PortId number(const BundlePort& bundle) const;

  const Topology& topology_;
  unsigned channels_;
  PortId router_ports_ = 0;
  std::vector<PortId> first_ports_;  ///< For each router, on channel 0.
};

}  // namespace star
