#include <algorithm>
#include <array>
#include <stdexcept>
#include <string_view>

#include <fmt/format.h>

#include "platform/config/sections.h"

namespace star {
namespace {

constexpr unsigned kMostLevels = 16;

/// Reads a topology's sizes.
class Sizes {
 public:
  explicit Sizes(const Fields& fields) : fields_(fields) {}

  unsigned number(std::string_view key, unsigned usual, unsigned least = 1,
                  unsigned most = kMaxNodes) const {
    const Value* value = fields_.find(key);
    return value == nullptr ? usual : value->integer(least, most);
  }

  unsigned nodes(unsigned usual = 8) const { return number("nodes", usual, 2); }
  unsigned nodes_per_router() const { return number("p", 1, 1, kMaxRouterPorts); }

  /// A list; or one number, so many times.
  std::vector<unsigned> numbers(std::string_view key, std::vector<unsigned> usual, unsigned least,
                                std::size_t times) const {
    const Value* value = fields_.find(key);
    if (value == nullptr) return usual;
    std::vector<unsigned> list;
    for (const Value& item : value->is_list() ? value->items() : std::vector(times, *value)) {
      list.push_back(item.integer(least, kMaxNodes));
    }
    return list;
  }

  std::vector<unsigned> dims() const { return numbers("dims", {4, 4}, 2, 1); }

  /// Of a topology whose routers are in one row.
  std::vector<unsigned> row() const {
    if (nodes() % nodes_per_router() != 0 || nodes() == nodes_per_router()) {
      fields_.need("p").reject(fmt::format("a number that parts {} nodes evenly", nodes()));
    }
    return {nodes() / nodes_per_router()};
  }

  const Value& need(std::string_view key) const { return fields_.need(key); }

 private:
  const Fields& fields_;
};

Topology pair(const Sizes& sizes, Algorithm /*algorithm*/) {
  if (sizes.nodes(2) != 2) sizes.need("nodes").reject("2 in a pair");
  return make_pair_topology();
}

Topology single_switch(const Sizes& sizes, Algorithm /*algorithm*/) {
  std::vector<Interval> intervals;
  const unsigned nodes = sizes.number("nodes", 8, 2, kMaxRouterPorts);
  for (NodeId node = 0; node < nodes; ++node) intervals.push_back({node, node, node});
  return make_single_router({nodes, RoutingTable(intervals)});
}

Topology mostly_binary_tree(const Sizes& sizes, Algorithm algorithm) {
  const ModuleSizes usual;
  const ModuleSizes given{
      {sizes.number("pems", usual.parts[0]), sizes.number("chips", usual.parts[1]),
       sizes.number("boards", usual.parts[2])},
      {sizes.number("chip_uplinks", usual.uplinks[0], 1, kMaxUplinks),
       sizes.number("board_uplinks", usual.uplinks[1], 1, kMaxUplinks),
       sizes.number("cabinet_uplinks", usual.uplinks[2], 1, kMaxUplinks)}};
  return make_mostly_binary_tree(sizes.nodes(64), given, algorithm);
}

Topology fat_tree(const Sizes& sizes, Algorithm algorithm) {
  const unsigned arity = sizes.number("arity", 4, 2);
  const unsigned levels = sizes.number("levels", 3, 1, kMostLevels);
  const std::vector<unsigned> up =
      sizes.numbers("uplinks", std::vector(levels - 1, arity), 1, levels - 1);
  if (up.size() != levels - 1) {
    sizes.need("uplinks").fail(
        fmt::format("expected one number, or {}: one for each level but the top", levels - 1));
  }
  return make_fat_tree(std::vector(levels, arity), up, algorithm);
}

Topology clos(const Sizes& sizes, Algorithm algorithm) {
  const unsigned n = sizes.number("n", 4);
  return make_fat_tree({n, sizes.number("r", 4, 2)}, {sizes.number("m", n)}, algorithm);
}

Topology dragonfly(const Sizes& sizes, Algorithm algorithm) {
  const unsigned a = sizes.number("a", 4, 1, kMaxRouterPorts);
  const unsigned h = sizes.number("h", 2, 1, kMaxRouterPorts);
  return make_dragonfly({sizes.number("p", 2, 1, kMaxRouterPorts), a, h,
                         sizes.number("groups", a * h + 1, 2, a * h + 1)},
                        algorithm);
}

struct Kind {
  std::string_view name;
  Names keys;
  Names routings;  ///< Beside `minimal`.
  Topology (*build)(const Sizes& sizes, Algorithm algorithm);
};

const std::vector<Kind>& kinds() {
  using S = const Sizes&;
  const Names spread = {"adaptive", "valiant"};
  const Names detours = {"adaptive", "valiant", "ugal"};
  static const std::vector<Kind> table = {
      {"pair", {"nodes"}, {}, pair},
      {"binary_tree", {"nodes"}, {}, [](S s, Algorithm) { return make_binary_tree(s.nodes()); }},
      {"mostly_binary_tree",
       {"nodes", "pems", "chips", "boards", "chip_uplinks", "board_uplinks", "cabinet_uplinks"},
       spread,
       mostly_binary_tree},
      {"ring",
       {"nodes", "p"},
       {},
       [](S s, Algorithm) { return make_torus(s.row(), s.nodes_per_router()); }},
      {"mesh",
       {"dims", "p"},
       {"adaptive"},
       [](S s, Algorithm a) { return make_mesh(s.dims(), s.nodes_per_router(), a); }},
      {"torus",
       {"dims", "p"},
       {"adaptive"},
       [](S s, Algorithm a) { return make_torus(s.dims(), s.nodes_per_router(), a); }},
      {"all_connected",
       {"nodes", "p"},
       detours,
       [](S s, Algorithm a) { return make_flattened_butterfly(s.row(), s.nodes_per_router(), a); }},
      {"single_switch", {"nodes"}, {}, single_switch},
      {"clos", {"r", "n", "m"}, spread, clos},
      {"fat_tree", {"arity", "levels", "uplinks"}, spread, fat_tree},
      {"flattened_butterfly",
       {"dims", "p"},
       detours,
       [](S s, Algorithm a) {
         return make_flattened_butterfly(s.dims(), s.nodes_per_router(), a);
       }},
      {"dragonfly", {"p", "a", "h", "groups"}, detours, dragonfly},
      {"graph", {"links"}, {"adaptive"}, [](S s, Algorithm a) {
         return read_graph(s.need("links"), a);
       }}};
  return table;
}

Algorithm read_algorithm(const Value* value, const Kind& kind) {
  if (value == nullptr || value->is("minimal") || value->is("deterministic")) return {};
  if (std::none_of(kind.routings.begin(), kind.routings.end(),
                   [&](std::string_view name) { return value->is(name); })) {
    Names names = {"minimal"};
    names.insert(names.end(), kind.routings.begin(), kind.routings.end());
    value->reject(fmt::format("routing that a {} has ({}, up_down, shortest or table)", kind.name,
                              fmt::join(names, ", ")));
  }
  return value->is("valiant") ? Algorithm::kValiant : Algorithm::kAdaptive;
}

}  // namespace

Topology read_topology(const Fields& topology, const Value* algorithm) {
  Names names;
  for (const Kind& kind : kinds()) names.push_back(kind.name);
  const Value& named = topology.need("kind");
  const Kind& kind =
      kinds()[std::find(names.begin(), names.end(), named.choice(names)) - names.begin()];
  Names keys = {"kind"};
  keys.insert(keys.end(), kind.keys.begin(), kind.keys.end());
  topology.allow_only(keys);
  const Algorithm chosen = read_algorithm(algorithm, kind);
  return named.blame([&] { return kind.build(Sizes(topology), chosen); });
}

}  // namespace star
