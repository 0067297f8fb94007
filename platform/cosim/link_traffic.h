#pragma once

#include <optional>
#include <vector>

#include "star/channel/flow_control.h"
#include "star/support/random.h"

#include "platform/cosim/link_episode.h"

namespace star {

/// Stands for the switches behind the two ends of a link. Each port has its own load, and its own
/// readiness to give credits back.
class LinkTraffic {
 public:
  LinkTraffic(const LinkEpisode& episode, FlowControl& flow, PortId ports, RandomStream& random);

  /// Once for each port and clock. Gives what the port is granted, if anything.
  std::optional<Package> take(PortId port, Cycle now);

  void accept(PortId port, const Package& package);

 private:
  struct Mood {
    double load;
    double drain;
    unsigned vcs;
    NodeId destination;
    std::uint32_t program;
  };

  Mood any_mood();
  bool offers(const Mood& mood, Cycle now);

  const Cycle metered_period_;  ///< If not zero, each port sends a wrap of the counts in so long.
  FlowControl& flow_;
  RandomStream& random_;
  std::vector<Mood> moods_;
};

}  // namespace star
