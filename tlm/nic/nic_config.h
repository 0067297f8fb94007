#pragma once

#include <cstdint>

#include "star/channel/link_config.h"
#include "star/message/package.h"
#include "star/nic/lme_config.h"
#include "star/support/time.h"

namespace star {

inline constexpr unsigned kMaxPacketPayload = 8192;
inline constexpr unsigned kMaxTxBuffers = 65536;
inline constexpr double kLeastHostBandwidth = 1e6;
inline constexpr double kMostHostBandwidth = 1e14;

/// A NIC sends requests on VC 0 and responses on VC 1, so that neither can block the other.
inline constexpr unsigned kRequestVc = 0;
inline constexpr unsigned kResponseVc = 1;
inline constexpr unsigned kNicVcs = 2;

/// What the NIC's units cost. The defaults are this project's own, for a NIC on a coherent link.
struct NicConfig {
  Time host_latency = 100 * kNanosecond;  ///< One way.
  double host_bandwidth = 256e9;          ///< Bytes a second, each way.
  Time command_time = 4 * kNanosecond;    ///< The command queue is busy for this long with each.
  Time tx_latency = 8 * kNanosecond;      ///< Pipeline that forms a packet and its CRCs.
  Time rx_latency = 8 * kNanosecond;      ///< Pipeline that checks a packet and puts it in order.
  unsigned packet_payload = 512;          ///< Bytes.
  unsigned tx_buffers = 256;              ///< Packets, for each VC.
  LmeConfig lme;

  /// Throws std::invalid_argument, naming the bad field.
  void validate() const;
};

/// Where a NIC sits in the fabric.
struct NicPlace {
  NodeId node = 0;
  unsigned nodes = 1;  ///< Nodes 0 to `nodes` - 1 have NICs.
  unsigned data_channels = kMaxDataChannels;
};

}  // namespace star
