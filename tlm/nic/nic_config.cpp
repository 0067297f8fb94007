#include "star/nic/nic_config.h"

#include "star/support/require.h"

namespace star {

void NicConfig::validate() const {
  require_range("nic.host_bandwidth", host_bandwidth, kLeastHostBandwidth, kMostHostBandwidth);
  require_range("nic.packet_payload", packet_payload, kPayloadBytes, kMaxPacketPayload);
  require_range("nic.tx_buffers", tx_buffers, 1U, kMaxTxBuffers);
  lme.validate();
}

}  // namespace star
