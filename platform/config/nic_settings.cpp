#include "platform/config/settings.h"

namespace star {
namespace {

void read_packet_payload(const Value& value, PlatformConfig& platform) {
  const double size = value.quantity(bytes(), kPayloadBytes, kMaxPacketPayload);
  platform.nic.packet_payload = static_cast<unsigned>(size);
  if (platform.nic.packet_payload != size) value.reject("a whole number of bytes");
}

template <Time NicConfig::*kField>
void read_nic_time(const Value& value, PlatformConfig& platform) {
  platform.nic.*kField = value.time(0, kMillisecond);
}

}  // namespace

std::vector<Setting> nic_settings() {
  using V = const Value&;
  using P = PlatformConfig&;
  return {
      {"nic.host_latency", read_nic_time<&NicConfig::host_latency>},
      {"nic.host_bandwidth",
       [](V v, P p) {
         p.nic.host_bandwidth =
             v.quantity(bytes_per_second(), kLeastHostBandwidth, kMostHostBandwidth);
       }},
      {"nic.command_time", read_nic_time<&NicConfig::command_time>},
      {"nic.tx_latency", read_nic_time<&NicConfig::tx_latency>},
      {"nic.rx_latency", read_nic_time<&NicConfig::rx_latency>},
      {"nic.packet_payload", read_packet_payload},
      {"nic.tx_buffers", [](V v, P p) { p.nic.tx_buffers = v.integer(1, kMaxTxBuffers); }},
  };
}

}  // namespace star
