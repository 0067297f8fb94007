#include "star/fabric/port_map.h"

namespace star {

PortMap::PortMap(const Topology& topology, unsigned channels)
    : topology_(topology), channels_(channels) {
  for (const Router& router : topology.routers) {
    first_ports_.push_back(router_ports_);
    router_ports_ += router.ports;
  }
}

PortId PortMap::stride(const BundlePort& bundle) const {
  return bundle.kind == BundlePort::Kind::kNode ? topology_.nodes : router_ports_;
}

PortId PortMap::port(const BundlePort& bundle, unsigned channel) const {
  const PortId first = bundle.kind == BundlePort::Kind::kNode
                           ? first_node_port() + bundle.instance
                           : first_ports_.at(bundle.instance) + bundle.port;
  return first + channel * stride(bundle);
}

std::vector<LinkEnd> PortMap::link_ends(const std::vector<Direction>& cuts) const {
  std::vector<LinkEnd> ends(size());
  for (unsigned channel = 0; channel < channels_; ++channel) {
    for (const auto& [from, to] : topology_.directions) {
      ends.at(port(from, channel)) = {port(to, channel), channel, stride(from)};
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
