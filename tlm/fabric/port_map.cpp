#include "star/fabric/port_map.h"

namespace star {

PortMap::PortMap(const Topology& topology, unsigned channels)
    : topology_(topology), channels_(channels) {
  for (const Router& router : topology.routers) {
    first_ports_.push_back(router_ports_);
    router_ports_ += router.ports;
  }
}

PortId PortMap::number(const BundlePort& bundle) const {
  if (bundle.kind == BundlePort::Kind::kNode) return router_ports_ + bundle.instance;
  return first_ports_.at(bundle.instance) + bundle.port;
}

PortId PortMap::port(const BundlePort& bundle, unsigned channel) const {
  if (channel >= channels_) return channel * bundles() + number(bundle);
  if (bundle.kind == BundlePort::Kind::kRouter) return channel * router_ports_ + number(bundle);
  return first_node_port() + channel * topology_.nodes + bundle.instance;
}

std::vector<LinkEnd> PortMap::link_ends(const std::vector<Direction>& cuts) const {
  std::vector<LinkEnd> ends(size_with_spares());
  for (std::uint8_t channel = 0; channel < channels_ + kSpares; ++channel) {
    const auto place = [&](const BundlePort& bundle) {
      ends[port(bundle, channel)] = {LinkEnd::kUnconnected, number(bundle), channel};
    };
    for (NodeId node = 0; node < topology_.nodes; ++node) place({BundlePort::Kind::kNode, node, 0});
    for (unsigned router = 0; router < topology_.routers.size(); ++router) {
      for (unsigned side = 0; side < topology_.routers[router].ports; ++side) {
        place({BundlePort::Kind::kRouter, router, side});
      }
    }
    for (const auto& [from, to, tier, copy] : topology_.directions) {
      ends.at(port(from, channel)).peer = port(to, channel);
    }
    for (const Direction& cut : cuts) ends.at(port(cut.from, channel)).cut = true;
    for (const Direction& cut : cuts) {
      LinkEnd& other = ends.at(port(cut.to, channel));
      if (!other.cut) other.peer = LinkEnd::kUnconnected;
    }
  }
  return ends;
}

std::vector<SwitchPlane> PortMap::switch_planes() const {
  std::vector<SwitchPlane> planes;
  for (unsigned channel = 0; channel < channels_; ++channel) {
    for (const Router& router : topology_.routers) planes.push_back({router.ports, &router.table});
  }
  return planes;
}

}  // namespace star
