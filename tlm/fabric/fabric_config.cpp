#include "star/fabric/fabric_config.h"

#include "star/channel/credit_gates.h"
#include "star/support/require.h"

namespace star {

void FabricConfig::validate() const {
  require_range("link.length_metres", link.length_metres, 0.0, kMaxFiberMetres);
  require_range("link.data_channels", link.data_channels, 1U, kMaxDataChannels);
  require_range("link.ber", link.ber, 0.0, 1.0);
  require_range("router.vcs", router.vcs, 1U, kMaxVcs);
  require_range("router.buffer", buffer(), 1U, kMaxCredits);
  require_range("router.packet_timeout", router.packet_timeout, Cycle{1},
                kLatestTime / kClockPeriod);
  context.validate(topology.nodes, router.vcs);
  for (const Flip& flip : flips) {
    require_range("flips.channel", flip.channel, 0U, link.channels() - 1);
  }
}

}  // namespace star
