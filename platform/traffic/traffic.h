#pragma once

#include <cstdint>
#include <vector>

#include "star/fabric/fabric.h"
#include "star/support/random.h"

#include "platform/traffic/histogram.h"
#include "platform/traffic/scoreboard.h"
#include "platform/traffic/traffic_config.h"

namespace star {

/// A source and a sink on every data channel of every node. A source's queue is only the time of
/// its oldest message, so a saturated one takes no memory.
class Traffic : public Endpoint {
 public:
  /// Takes the fabric's VCs from `first_vc` up.
  Traffic(const TrafficConfig& config, Fabric& fabric, unsigned first_vc);

  const MessageCounts& counts() const { return scoreboard_.counts(); }
  const Scoreboard& scoreboard() const { return scoreboard_; }
  const Histogram& latencies() const { return latencies_; }

  /// Messages delivered during the duration, for each node, data channel and clock.
  double accepted_load() const;

  /// When the sources stop.
  Cycle end() const { return config_.end(); }

  bool waiting(Lane lane, Cycle now) const override;
  bool take(Lane lane, unsigned vc, Cycle now, Package& package) override;
  bool receive(Lane lane, const Package& package, Cycle now) override;
  bool minds_order() const override { return false; }

 private:
  struct Source {
    RandomStream random;
    Cycle next = 0;
  };

  const TrafficConfig config_;
  NodePorts& ports_;
  const unsigned nodes_;
  const GapDistribution gap_;
  std::vector<Source> sources_;  ///< By lane; the control channels' lanes come after these.
  Scoreboard scoreboard_;
  Histogram latencies_;
  std::uint64_t accepted_ = 0;
};

}  // namespace star
