#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "star/channel/link_config.h"
#include "star/fabric/topology.h"
#include "star/message/context_layout.h"
#include "star/message/message.h"

namespace star {

struct RouterConfig {
  unsigned vcs = 2;
  std::optional<unsigned> buffer;  ///< Messages for each VC; by default a round trip's worth.
  Cycle packet_timeout = 65'536;
};

/// Inverts bits of the message that enters a fiber in one clock.
struct Flip {
  Cycle at = 0;  ///< The first message enters in clock LinkTiming::kToFiber.
  Direction direction;
  unsigned channel = 0;
  Message bits;
};

struct FabricConfig {
  std::uint64_t seed = 1;
  Topology topology = make_pair_topology();
  LinkConfig link;
  RouterConfig router;
  std::vector<Flip> flips;
  bool every_clock = false;  ///< Takes no shortcut over idle clocks: slow, with equal results.

  /// Link ends whose fibers lead out of the fabric: the `from` end of each of these.
  /// The link's other end is unconnected, unless it is listed too.
  std::vector<Direction> cuts{};

  ContextLayout context{};

  unsigned buffer() const { return router.buffer.value_or(LinkTiming(link).credit_loop()); }

  /// Throws std::invalid_argument, naming the bad field.
  void validate() const;
};

}  // namespace star
