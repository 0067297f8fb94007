#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "star/message/packet.h"
#include "star/support/time.h"

namespace star {

/// For the warm-up and the duration each: together they fit the 40-bit clock in a payload.
inline constexpr Time kLongestTraffic = 500 * kSecond;
inline constexpr unsigned kMaxJobs = 256;
inline constexpr unsigned kMaxPacketMessages = kMaxPacketBytes / kPayloadBytes;

enum class TrafficPattern : std::uint8_t {
  kUniform,
  kTranspose,
  kBitComplement,
  kNeighbour,
  kTornado,
  kHotspot,
  kIncast,
  kBisection,
  kAllToAll,
  kNextGroup,
};

struct ScriptedPacket {
  Cycle at = 0;
  NodeId from = 0;
  NodeId to = 0;
  std::uint16_t channel = 0;
  std::uint16_t length = 1;
};

/// Nodes that send to each other.
struct TrafficJob {
  std::string name = "traffic";
  double load = 0.1;            ///< Messages offered for each node, data channel and clock.
  std::vector<NodeId> nodes{};  ///< Empty for all.
  TrafficPattern pattern = TrafficPattern::kUniform;
  unsigned length = 1;                    ///< Messages in a packet.
  unsigned target = 0;                    ///< Of a hotspot or an incast, by its place in `nodes`.
  double hot_share = 0.1;                 ///< Of a hotspot: the packets that are aimed at it.
  std::uint32_t vcs = ~std::uint32_t{0};  ///< A bit for each that it may use.

  /// In place of all but the name and the VCs. Each of these is sent, and measured, whenever it is.
  std::vector<ScriptedPacket> script{};
};

struct TrafficConfig {
  double load = 0.1;  ///< Of uniform traffic between all nodes, if there are no jobs.
  Cycle warmup = 1'000;
  Cycle duration = 100'000;
  std::vector<TrafficJob> jobs{};

  Cycle end() const { return warmup + duration; }
  bool measures(Cycle cycle) const { return cycle - warmup < duration; }
};

}  // namespace star
