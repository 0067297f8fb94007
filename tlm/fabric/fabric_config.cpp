#include "star/fabric/fabric_config.h"

#include "star/channel/credit_gates.h"
#include "star/support/require.h"

namespace star {

void FabricConfig::validate() const {
  require_range("link.length_metres", link.length_metres, 0.0, kMaxFiberMetres);
  require_range("link.data_channels", link.data_channels, 1U, kMaxDataChannels);
  require_range("link.ber", link.ber, 0.0, 1.0);
  require_range("link.error_window", link.error_window, Cycle{0}, kLongestErrorWindow);
  require_range("router.vcs", router.vcs, 1U, kMaxVcs);
  require_range("router.buffer", buffer(), 1U, kMaxCredits);
  require_range("router.packet_timeout", router.packet_timeout, Cycle{1},
                kLatestTime / kClockPeriod);
  context.validate(topology.nodes, router.vcs);
  for (const auto& [direction, channel, fault] : faults) {
    require_range("faults.channel", channel.value_or(0), 0U, link.physical_channels() - 1);
    require_range("faults.at", fault.at, Cycle{0}, kLatestTime / kClockPeriod);
    if (fault.duration != kNever) {
      require_range("faults.duration", fault.duration, Cycle{1}, kLatestTime / kClockPeriod);
    }
    for (const double ber : fault.ber) require_range("faults.ber", ber, 0.0, 1.0);
    require_range("faults.fiber", fault.fiber, 0U, kFibers - 1);
    require_range("faults.rate", fault.rate, 0.0, 1.0);
  }
}

}  // namespace star
