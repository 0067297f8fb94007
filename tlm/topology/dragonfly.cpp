#include <algorithm>
#include <memory>
#include <numeric>

#include "star/support/require.h"
#include "star/topology/builders.h"

namespace star {
namespace {

constexpr unsigned kLocalTier = 1;
constexpr unsigned kGlobalTier = 2;

/// A router has its nodes' ports, then local ones, then global ones. A group's global ports are its
/// slots, and slot s leads to the group that is s mod (groups - 1) + 1 further on.
///
/// A packet moves up a layer after each global link, and takes at most one local link before each.
/// A detour is any global link of the source's group.
class DragonflyRouting : public Routing {
 public:
  DragonflyRouting(const DragonflySizes& sizes, Algorithm algorithm)
      : Routing(algorithm == Algorithm::kMinimal ? 2 : 3, selection_for(algorithm)),
        sizes_(sizes),
        first_global_(sizes.p + sizes.a - 1),
        slots_(sizes.a * sizes.h / (sizes.groups - 1) * (sizes.groups - 1)) {}

  unsigned slots() const { return slots_; }

  /// Between two routers of a group, by their places in it.
  unsigned local_port(unsigned from, unsigned to) const {
    return sizes_.p + to - (to > from ? 1 : 0);
  }

  BundlePort global_port(unsigned group, unsigned slot) const {
    return router_port(group * sizes_.a + slot / sizes_.h, first_global_ + slot % sizes_.h);
  }

  void list(const Position& at, NodeId destination, Choices& choices) const override {
    const auto [p, a, h, groups] = sizes_;
    const unsigned target = destination / p;
    if (target >= a * groups) return;
    if (target == at.router) return choices.push_back({destination % p});
    const unsigned own = at.router % a;
    const unsigned layer = at.layer + (at.input >= first_global_ ? 1 : 0);
    const unsigned distance = (target / a + groups - at.router / a) % groups;
    if (layer >= layers) return;
    if (distance == 0) return choices.push_back({local_port(own, target % a), layer});

    const bool may_go_local = at.input < p || at.input >= first_global_;
    const auto add = [&, h = h](unsigned slot, bool minimal) {
      const unsigned hops = minimal ? 2 : 4;
      if (slot / h == own) {
        choices.push_back({first_global_ + slot % h, layer, 1, minimal, hops});
      } else if (may_go_local) {
        choices.push_back({local_port(own, slot / h), layer, 1, minimal, hops + 1});
      }
    };
    // With a link of its own to that group, a router has no use for the others'.
    const unsigned step = groups - 1;
    const unsigned first_own = own * h + (distance - 1 + step - own * h % step) % step;
    const bool has_own = first_own < std::min(slots_, (own + 1) * h);
    const unsigned end = has_own ? std::min(slots_, (own + 1) * h) : slots_;
    for (unsigned slot = has_own ? first_own : distance - 1; slot < end; slot += step) {
      add(slot, true);
    }
    if (layer != 0 || selection == Selection::kFixed) return;
    for (unsigned other = 0; other * h < slots_; ++other) {
      const unsigned last = std::min(slots_, (other + 1) * h);
      if (other == own) {
        for (unsigned slot = own * h; slot < last; ++slot) {
          if (slot % step != distance - 1) add(slot, false);
        }
      } else if (may_go_local) {
        choices.push_back({local_port(own, other), 0, last - other * h, false, 5});
      }
    }
  }

  NodeId alike_until(const Position& at, NodeId destination) const override {
    const unsigned target = destination / sizes_.p;
    if (target == at.router) return destination + 1;
    const unsigned nodes = sizes_.p * (target / sizes_.a == at.router / sizes_.a ? 1 : sizes_.a);
    return (destination / nodes + 1) * nodes;
  }

 private:
  const DragonflySizes sizes_;
  const unsigned first_global_;
  const unsigned slots_;
};

}  // namespace

Topology make_dragonfly(const DragonflySizes& sizes, Algorithm algorithm) {
  const auto [p, a, h, groups] = sizes;
  require_range("a dragonfly's a", a, 1U, kMaxRouterPorts);
  require_range("a dragonfly's h", h, 1U, kMaxRouterPorts);
  require_range("a dragonfly's number of groups", groups, 2U, a * h + 1);
  Topology topology =
      make_routers_with_nodes(checked_nodes(std::uint64_t{a} * groups), p, a - 1 + h);
  const auto routing = std::make_shared<DragonflyRouting>(sizes, algorithm);
  topology.routing = routing;
  topology.tiers = {{"node"}, {"local"}, {"global"}};
  topology.group_size = a;
  topology.vantage.resize(a);
  std::iota(topology.vantage.begin(), topology.vantage.end(), 0);
  for (unsigned group = 0; group < groups; ++group) {
    for (unsigned from = 0; from < a; ++from) {
      for (unsigned to = from + 1; to < a; ++to) {
        topology.connect(router_port(group * a + from, routing->local_port(from, to)),
                         router_port(group * a + to, routing->local_port(to, from)), kLocalTier);
      }
    }
    for (unsigned slot = 0; slot < routing->slots(); ++slot) {
      const unsigned distance = slot % (groups - 1) + 1;
      if (group + distance >= groups) continue;
      const unsigned back = slot - distance + (groups - distance);
      topology.connect(routing->global_port(group, slot),
                       routing->global_port(group + distance, back), kGlobalTier);
    }
  }
  topology.number_parallel_links();
  return topology;
}

}  // namespace star
