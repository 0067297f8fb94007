#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "star/channel/fault.h"
#include "star/channel/link_config.h"
#include "star/fabric/topology.h"
#include "star/message/context_layout.h"

namespace star {

struct RouterConfig {
  unsigned vcs = 2;
  std::optional<unsigned> buffer;  ///< Messages for each VC; by default a round trip's worth.
  Cycle packet_timeout = 65'536;
};

/// A fault, and where it strikes. Each physical channel that it covers suffers it independently.
struct PlacedFault {
  std::optional<Direction> direction;  ///< By default both directions of every link.
  std::optional<unsigned> channel;     ///< A physical one; by default all.
  Fault fault;
};

struct FabricConfig {
  std::uint64_t seed = 1;
  Topology topology = make_pair_topology();
  LinkConfig link;
  RouterConfig router;
  std::vector<PlacedFault> faults;
  bool every_clock = false;  ///< Takes no shortcut over idle clocks: slow, with equal results.

  /// Link ends whose fibers lead out of the fabric: the `from` end of each of these.
  /// The link's other end is unconnected, unless it is listed too.
  std::vector<Direction> cuts{};

  ContextLayout context{};

  /// By name, the tiers that do not take `link`. Their channels are `link`'s all the same.
  std::map<std::string, LinkConfig> tier_links{};

  LinkConfig link_of(const Tier& tier) const;
  LinkConfig link_of(const Direction& direction) const;

  /// Each different link that the topology has; at least one.
  std::vector<LinkConfig> link_kinds() const;

  /// The timing of the link with the longest credit loop.
  LinkTiming slowest_timing() const;

  /// The credits of each VC of a link, and the most of any link.
  unsigned buffer(const LinkConfig& of) const {
    return router.buffer.value_or(LinkTiming(of).round_trip());
  }
  unsigned buffer() const;

  /// Throws std::invalid_argument, naming the bad field.
  void validate() const;
  void validate_links() const;
};

}  // namespace star
