// Meshes and tori. After its nodes' ports, a router has two for each dimension: down, then up.

#include <algorithm>
#include <memory>
#include <stdexcept>
#include <utility>

#include "star/support/mix.h"
#include "star/topology/builders.h"
#include "star/topology/coordinates.h"

namespace star {
namespace {

/// Two routers have one link between them, not a ring of two.
bool has_ring(const Coordinates& grid, unsigned dim, bool wraps) {
  return wraps && grid.side(dim) > 2;
}

/// Dimension order, from the highest down.
///
/// Each ring has two layers: the first never takes the link that closes it, and the second never
/// the link opposite. No shortest path needs both links, and one that needs neither may take
/// either.
///
/// Adaptive routing may put off dimensions. To go back to one, it moves to a second set of layers,
/// on which it keeps to the order.
class GridRouting : public Routing {
 public:
  GridRouting(Coordinates grid, unsigned nodes_per_router, bool wraps, bool adaptive)
      : Routing((wraps ? 2 : 1) * (adaptive ? 2 : 1),
                adaptive ? Selection::kAdaptive : Selection::kFixed),
        grid_(std::move(grid)),
        local_(nodes_per_router),
        wraps_(wraps),
        ring_layers_(wraps ? 2 : 1) {}

  void list(const Position& at, NodeId destination, Choices& choices) const override {
    const unsigned target = destination / local_;
    if (target >= grid_.size()) return;
    if (target == at.router) return choices.push_back({destination % local_});
    const unsigned first = grid_.first_difference(at.router, target);
    const unsigned latest = at.input < local_ ? grid_.dims() : (at.input - local_) / 2;
    const bool went_back = at.layer >= ring_layers_;
    const bool goes_back = selection == Selection::kAdaptive && first > latest;
    list_along(at, target, first, went_back || goes_back ? ring_layers_ : 0, choices);
    if (selection != Selection::kAdaptive || went_back) return;
    for (unsigned dim = 0; dim < first && dim <= latest; ++dim) {
      if (grid_.of(at.router, dim) != grid_.of(target, dim))
        list_along(at, target, dim, 0, choices);
    }
  }

  /// Along a dimension, the choices change only at this router, opposite it, and in the middle.
  NodeId alike_until(const Position& at, NodeId destination) const override {
    const unsigned target = destination / local_;
    if (target == at.router) return destination + 1;
    const bool may_put_off = selection == Selection::kAdaptive && at.layer < ring_layers_;
    const unsigned dim = may_put_off ? 0 : grid_.first_difference(at.router, target);
    const unsigned side = grid_.side(dim);
    const unsigned from = grid_.of(at.router, dim);
    const unsigned opposite = (from + side / 2) % side;
    unsigned end = side;
    for (const unsigned change : {from, from + 1, opposite, opposite + 1, (side + 1) / 2}) {
      if (change > grid_.of(target, dim)) end = std::min(end, change);
    }
    return grid_.first_at(target, dim, end) * local_;
  }

  /// Halfway round a ring, neighbours go opposite ways.
  std::uint32_t key(const Position& at, NodeId destination) const override {
    const unsigned dim = grid_.first_difference(at.router, destination / local_);
    return grid_.of(at.router, dim) % 2 * 2 +
           mix_bits(mix_bits(std::uint64_t{at.router} << 32 | destination)) % 2;
  }

 private:
  void list_along(const Position& at, unsigned target, unsigned dim, unsigned first_layer,
                  Choices& choices) const {
    const unsigned side = grid_.side(dim);
    const unsigned from = grid_.of(at.router, dim);
    const unsigned to = grid_.of(target, dim);
    const unsigned down = local_ + 2 * dim;
    if (!has_ring(grid_, dim, wraps_)) {
      return choices.push_back({down + (to > from ? 1 : 0), first_layer, 2});
    }
    if (at.input == down || at.input == down + 1) {
      return choices.push_back({2 * down + 1 - at.input, at.layer, 2});
    }
    for (const bool upward : {false, true}) {
      if (2 * ((side + (upward ? to - from : from - to)) % side) > side) continue;
      const unsigned port = down + (upward ? 1 : 0);
      if (upward != (to > from)) {
        choices.push_back({port, first_layer + 1, 2});
      } else if ((2 * from < side) != (2 * to < side)) {
        choices.push_back({port, first_layer, 2});
      } else {
        choices.insert(choices.end(), {{port, first_layer}, {port, first_layer + 1}});
      }
    }
  }

  const Coordinates grid_;
  const unsigned local_;
  const bool wraps_;
  const unsigned ring_layers_;
};

/// In dimension order, the nodes behind each port of a mesh are one interval.
RoutingTable mesh_table(const Coordinates& grid, unsigned router, unsigned local) {
  std::vector<Interval> intervals;
  const auto add = [&](NodeId first, NodeId end, unsigned port) {
    if (first != end) intervals.push_back({first, end - 1, port});
  };
  for (unsigned port = 0; port < local; ++port) {
    add(router * local + port, router * local + port + 1, port);
  }
  for (unsigned dim = 0; dim < grid.dims(); ++dim) {
    const unsigned slice = grid.stride(dim) * local;
    const NodeId own = router / grid.stride(dim) * slice;
    const NodeId first = own - grid.of(router, dim) * slice;
    add(first, own, local + 2 * dim);
    add(own + slice, first + grid.side(dim) * slice, local + 2 * dim + 1);
  }
  return RoutingTable(intervals);
}

Topology make_grid(const std::vector<unsigned>& dims, unsigned local, bool wraps,
                   Algorithm algorithm) {
  if (algorithm == Algorithm::kValiant) {
    throw std::invalid_argument("a mesh or a torus has no Valiant routing");
  }
  const Coordinates grid(dims);
  Topology topology = make_routers_with_nodes(grid.size(), local, 2 * grid.dims());
  topology.dims = dims;
  topology.vantage = {0};
  const bool adaptive = algorithm == Algorithm::kAdaptive;
  if (wraps || adaptive) {
    topology.routing = std::make_shared<GridRouting>(grid, local, wraps, adaptive);
  }
  for (unsigned router = 0; router < grid.size(); ++router) {
    if (!topology.routing) topology.routers[router].table = mesh_table(grid, router, local);
    for (unsigned dim = 0; dim < grid.dims(); ++dim) {
      const unsigned next = (grid.of(router, dim) + 1) % grid.side(dim);
      if (next == 0 && !has_ring(grid, dim, wraps)) continue;
      topology.connect(router_port(router, local + 2 * dim + 1),
                       router_port(grid.moved(router, dim, next), local + 2 * dim));
    }
  }
  return topology;
}

}  // namespace

Topology make_mesh(const std::vector<unsigned>& dims, unsigned nodes_per_router,
                   Algorithm algorithm) {
  return make_grid(dims, nodes_per_router, /*wraps=*/false, algorithm);
}

Topology make_torus(const std::vector<unsigned>& dims, unsigned nodes_per_router,
                    Algorithm algorithm) {
  return make_grid(dims, nodes_per_router, /*wraps=*/true, algorithm);
}

}  // namespace star
