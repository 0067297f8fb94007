#pragma once

#include <cstdint>
#include <vector>

#include "star/channel/bundle_map.h"
#include "star/fabric/share.h"
#include "star/router/switch_bank.h"
#include "star/topology/topology.h"

namespace star {

/// One channel of one node: the channel times the number of nodes, plus the node. In a partition
/// only its own nodes count.
using Lane = std::uint32_t;

/// Numbers the channel ends of a fabric: first the routers', a channel at a time, then the nodes'.
/// The spares, which have no switch or node behind them, come after size().
class PortMap {
 public:
  /// The topology must outlive the map. What is not in the share has no ports.
  PortMap(const Topology& topology, unsigned channels, Share share = {});

  const Share& share() const { return share_; }
  bool has(const BundlePort& bundle) const { return share_.has(bundle); }
  unsigned nodes() const { return nodes_; }

  unsigned channels() const { return channels_; }
  PortId size() const { return first_node_port() + channels_ * nodes_; }
  PortId first_node_port() const { return channels_ * router_ports_; }

  PortId size_with_spares() const { return size() + kSpares * bundles(); }

  /// `channel` is a physical one.
  PortId port(const BundlePort& bundle, unsigned channel) const;

  /// For a router's port: its number in the whole fabric.
  PortId whole_number(PortId port) const;

  /// An end whose link leads to another partition is its own peer.
  std::vector<LinkEnd> link_ends(const std::vector<Direction>& cuts) const;
  std::vector<SwitchPlane> switch_planes() const;

 private:
  PortId bundles() const { return router_ports_ + nodes_; }
  PortId number(const BundlePort& bundle) const;

  const Topology& topology_;
  Share share_;
  unsigned channels_;
  unsigned nodes_;
  PortId router_ports_ = 0;
  PortId whole_router_ports_ = 0;
  std::vector<PortId> first_ports_;  ///< For each router, on channel 0.
  std::vector<PortId> whole_first_ports_;
};

}  // namespace star
