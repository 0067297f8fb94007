// A module's uplinks are its rails. Each reaches every node of the module, so that any one will do.
// The rails of the same number of a module's parts are joined by a binary tree. Where the module
// has fewer uplinks than its parts, rails merge; where it has more, they split.

#include <algorithm>
#include <numeric>
#include <utility>

#include "star/support/require.h"
#include "star/topology/levelled.h"

namespace star {
namespace {

using Stub = Levelled::Stub;
using Stubs = std::vector<Stub>;

constexpr unsigned kStrPorts = 3;

/// Adds the routers of one kind of module.
class ModuleBuilder {
 public:
  ModuleBuilder(Levelled& network, unsigned tier) : network_(network), tier_(tier) {}

  /// Gives the module's uplinks. One that holds the whole system has none.
  Stubs build(const std::vector<Stubs>& parts, unsigned uplinks) {
    const unsigned rails = parts.front().size();
    // Each rail feeds as many uplinks as any other, and each uplink takes as many rails.
    const unsigned common = std::gcd(rails, uplinks);
    std::vector<Stubs> merging(uplinks);
    for (unsigned rail = 0; rail < rails; ++rail) {
      Stubs stubs;
      for (const Stubs& part : parts) stubs.push_back(part[rail]);
      if (uplinks == 0) {
        join(stubs, 0, stubs.size(), {}, /*is_root=*/true);
        continue;
      }
      const unsigned ways = uplinks / common;
      unsigned uplink = rail % common;
      for (const Stub& stub : widen(stubs, {rails, ways})) {
        merging[uplink].push_back(stub);
        uplink += common;
      }
    }
    Stubs result;
    for (const Stubs& stubs : merging) {
      result.push_back(
          join(stubs, 0, stubs.size(), {uplinks, static_cast<unsigned>(stubs.size())}));
      result.back().weight = 1;
    }
    return result;
  }

 private:
  /// A binary tree over some of the stubs.
  Stub join(const Stubs& stubs, unsigned first, unsigned end, Levelled::Spread spread,
            bool is_root = false) {
    if (end - first == 1) return stubs[first];
    const unsigned middle = (first + end + 1) / 2;
    const Stubs below = {join(stubs, first, middle, spread), join(stubs, middle, end, spread)};
    spread.offset = first;
    const Stubs up = network_.add_router(below, std::vector<unsigned>(is_root ? 0 : 1, 1), spread,
                                         tier_, kStrPorts);
    Stub top = is_root ? below.front() : up.front();
    top.weight = below.front().weight + below.back().weight;
    return top;
  }

  /// The reverse: appends a stub for each of the ways from `first` up to `end`.
  void split(const Stub& stub, unsigned first, unsigned end, Levelled::Spread spread, Stubs& ways) {
    if (end - first == 1) return ways.push_back(stub);
    const unsigned middle = (first + end + 1) / 2;
    spread.offset = first;
    const Stubs up = network_.add_router({stub}, {middle - first, end - middle}, spread, tier_);
    split(up.front(), first, middle, spread, ways);
    split(up.back(), middle, end, spread, ways);
  }

  /// Makes `spread.modulus` rails of one: groups of its parts each get a way to all. There are
  /// twice as many groups, since a group's one link also carries what it sends to the others.
  Stubs widen(const Stubs& stubs, const Levelled::Spread& spread) {
    const unsigned groups =
        spread.modulus == 1 ? 1 : std::min<unsigned>(2 * spread.modulus, stubs.size());
    std::vector<Stubs> rails(spread.modulus);
    for (unsigned group = 0; group < groups; ++group) {
      Stubs ways;
      split(join(stubs, stubs.size() * group / groups, stubs.size() * (group + 1) / groups, {}), 0,
            spread.modulus, spread, ways);
      for (unsigned rail = 0; rail < ways.size(); ++rail) rails[rail].push_back(ways[rail]);
    }
    Stubs tops;
    for (const Stubs& rail : rails) {
      tops.push_back(join(rail, 0, groups, {}));
      tops.back().weight = 1;
    }
    return tops;
  }

  Levelled& network_;
  const unsigned tier_;
};

}  // namespace

Topology make_mostly_binary_tree(unsigned nodes, const ModuleSizes& sizes, Algorithm algorithm) {
  require_range("a tree's number of nodes", nodes, 2U, kMaxNodes);
  Levelled network(nodes, algorithm);
  std::vector<Stubs> parts;
  for (NodeId node = 0; node < nodes; ++node) parts.push_back({Levelled::stub_of(node)});
  for (unsigned tier = 0; !parts.front().empty(); ++tier) {
    const bool is_system = tier == sizes.parts.size();
    const std::size_t size = is_system ? parts.size() : sizes.parts.at(tier);
    const unsigned uplinks = size >= parts.size() ? 0 : sizes.uplinks.at(tier);
    require_range<std::size_t>("a module's number of parts", size, 1, kMaxNodes);
    if (size < parts.size()) require_range("a module's uplinks", uplinks, 1U, kMaxUplinks);
    std::vector<Stubs> modules;
    for (std::size_t first = 0; first < parts.size(); first += size) {
      const std::size_t end = std::min(first + size, parts.size());
      modules.push_back(
          ModuleBuilder(network, tier).build({&parts[first], parts.data() + end}, uplinks));
    }
    parts = std::move(modules);
  }
  return network.finish({{"chip", /*on_chip=*/true}, {"board"}, {"cabinet"}, {"system"}});
}

}  // namespace star
