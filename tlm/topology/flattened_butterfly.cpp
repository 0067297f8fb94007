#include <memory>

#include "star/topology/builders.h"
#include "star/topology/coordinates.h"

namespace star {
namespace {

/// Dimension order. Within each, a packet may first visit a third router, and then moves to layer 1
/// for one hop. After its nodes' ports, a router has those of each dimension in turn.
class ButterflyRouting : public Routing {
 public:
  ButterflyRouting(const Coordinates& grid, unsigned nodes_per_router, Algorithm algorithm)
      : Routing(algorithm == Algorithm::kMinimal ? 1 : 2, selection_for(algorithm)),
        grid_(grid),
        first_ports_{nodes_per_router} {
    for (unsigned dim = 0; dim < grid.dims(); ++dim) {
      first_ports_.push_back(first_ports_.back() + grid.side(dim) - 1);
    }
  }

  unsigned network_ports() const { return first_ports_.back() - first_ports_.front(); }

  unsigned port(unsigned router, unsigned dim, unsigned coordinate) const {
    return first_ports_[dim] + coordinate - (coordinate > grid_.of(router, dim) ? 1 : 0);
  }

  void list(const Position& at, NodeId destination, Choices& choices) const override {
    const unsigned local = first_ports_.front();
    const unsigned target = destination / local;
    if (target >= grid_.size()) return;
    if (target == at.router) return choices.push_back({destination % local});
    const unsigned dim = grid_.first_difference(at.router, target);
    const unsigned direct = port(at.router, dim, grid_.of(target, dim));
    const bool on_detour = at.input >= first_ports_[dim] && at.input < first_ports_[dim + 1];
    choices.push_back({direct, on_detour ? layers - 1 : 0});
    if (on_detour || layers == 1) return;
    for (unsigned other = first_ports_[dim]; other < first_ports_[dim + 1]; ++other) {
      if (other != direct) choices.push_back({other, 0, 1, /*minimal=*/false, 2});
    }
  }

  NodeId alike_until(const Position& at, NodeId destination) const override {
    const unsigned local = first_ports_.front();
    const unsigned target = destination / local;
    if (target == at.router) return destination + 1;
    const unsigned dim = grid_.first_difference(at.router, target);
    return grid_.first_at(target, dim, grid_.of(target, dim) + 1) * local;
  }

 private:
  const Coordinates grid_;
  std::vector<unsigned> first_ports_;
};

}  // namespace

Topology make_flattened_butterfly(const std::vector<unsigned>& dims, unsigned nodes_per_router,
                                  Algorithm algorithm) {
  const Coordinates grid(dims);
  const auto routing = std::make_shared<ButterflyRouting>(grid, nodes_per_router, algorithm);
  Topology topology =
      make_routers_with_nodes(grid.size(), nodes_per_router, routing->network_ports());
  topology.routing = routing;
  topology.dims = dims;
  topology.vantage = {0};
  for (unsigned router = 0; router < grid.size(); ++router) {
    for (unsigned dim = 0; dim < grid.dims(); ++dim) {
      const unsigned own = grid.of(router, dim);
      for (unsigned other = own + 1; other < grid.side(dim); ++other) {
        const unsigned peer = grid.moved(router, dim, other);
        topology.connect(router_port(router, routing->port(router, dim, other)),
                         router_port(peer, routing->port(peer, dim, own)));
      }
    }
  }
  return topology;
}

}  // namespace star
