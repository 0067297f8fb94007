#include "star/topology/levelled.h"

#include <algorithm>
#include <utility>

namespace star {

class Levelled::Routes : public Routing {
 public:
  /// A router's downward ports come first.
  struct Ways {
    std::vector<Stub> down;
    std::vector<unsigned> up_weights;
    Spread spread;
  };

  Routes(unsigned nodes, Algorithm algorithm)
      : Routing(1, selection_for(algorithm)), nodes_(nodes) {}

  void list(const Position& at, NodeId destination, Choices& choices) const override {
    const auto& [down, up_weights, spread] = routers[at.router];
    auto way = first_way(down, destination);
    if (way != down.end() && way->first <= destination) {
      for (; way != down.end() && way->first <= destination; ++way) {
        choices.push_back({static_cast<unsigned>(way - down.begin()), 0, way->weight});
      }
    } else if (at.input < down.size() && destination < nodes_) {
      unsigned port = down.size();
      for (const unsigned weight : up_weights) choices.push_back({port++, 0, weight});
    }
  }

  NodeId alike_until(const Position& at, NodeId destination) const override {
    const std::vector<Stub>& down = routers[at.router].down;
    NodeId end = nodes_;
    auto way = first_way(down, destination);
    for (; way != down.end() && way->first <= destination; ++way)
      end = std::min(end, way->last + 1);
    return way == down.end() ? end : std::min(end, way->first);
  }

  std::uint32_t key(const Position& at, NodeId destination) const override {
    const Spread& spread = routers[at.router].spread;
    return destination / spread.divisor % spread.modulus - spread.offset;
  }

  std::vector<Ways> routers;

 private:
  /// The first that does not end before the destination.
  static std::vector<Stub>::const_iterator first_way(const std::vector<Stub>& down,
                                                     NodeId destination) {
    return std::partition_point(down.begin(), down.end(),
                                [&](const Stub& stub) { return stub.last < destination; });
  }

  const unsigned nodes_;
};

Levelled::Levelled(unsigned nodes, Algorithm algorithm)
    : routes_(std::make_shared<Routes>(nodes, algorithm)) {
  topology_.nodes = checked_nodes(nodes);
}

std::vector<Levelled::Stub> Levelled::add_router(const std::vector<Stub>& below,
                                                 const std::vector<unsigned>& up,
                                                 const Spread& spread, unsigned tier,
                                                 unsigned ports) {
  const unsigned router = topology_.routers.size();
  ports = std::max<unsigned>(ports, below.size() + up.size());
  require_ports(ports, ports_ += ports);
  topology_.routers.push_back({ports, RoutingTable()});
  routes_->routers.push_back({below, up, spread});
  unsigned port = 0;
  for (const Stub& stub : below) topology_.connect(stub.port, router_port(router, port++), tier);
  std::vector<Stub> stubs;
  stubs.reserve(up.size());
  while (stubs.size() < up.size()) {
    stubs.push_back({router_port(router, port++), below.front().first, below.back().last});
  }
  return stubs;
}

Topology Levelled::finish(std::vector<Tier> tiers) {
  topology_.routing = routes_;
  topology_.tiers = std::move(tiers);
  topology_.levelled = true;
  return std::move(topology_);
}

}  // namespace star
