#include "star/nic/nic_config.h"

#include "star/support/require.h"

namespace star {

void NicConfig::validate() const {
  require_range("nic.host_bandwidth", host_bandwidth, kLeastHostBandwidth, kMostHostBandwidth);
  require_range("nic.packet_payload", packet_payload, kPayloadBytes, kMaxPacketPayload);
  require_range("nic.command_slots", command_slots, 1U, kMaxCommandSlots);
  require_range("nic.tx_buffers", tx_buffers, 1U, kMaxTxBuffers);
  require_range("nic.eager_limit", eager_limit, kLeastEagerLimit, kMostEagerLimit);
  require_range("nic.window", window, 1U, kMaxWindow);
  require_range("nic.retransmit_timeout", retransmit_timeout, kNanosecond, kSecond);
  require_range("nic.ack_delay", ack_delay, Time{0}, kSecond);
  require_range("nic.peer_timeout", peer_timeout, kMicrosecond, kLatestTime);
  require_range("nic.page_size", page_size, kLeastPageSize, kMostPageSize);
  require_range("nic.translation_entries", translation_entries, 1U, kMaxTranslationEntries);
  require_range("nic.scrub_interval", scrub_interval, kNanosecond, kSecond);
  lme.validate();
}

void NicPlace::validate() const {
  require_range("the number of NICs", nodes, 1U, kMaxNodes);
  require_range("the NIC's node", node, 0U, nodes - 1);
  require_range("the NIC's data channels", data_channels, 1U, kMaxDataChannels);
  require_range("the NIC's processes", processes, 1U, kMaxProcesses);
}

}  // namespace star
