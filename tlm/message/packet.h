#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "star/message/package.h"

namespace star {

using Bytes = std::vector<std::uint8_t>;

inline constexpr unsigned kMaxPacketBytes = 64 * 1024;

constexpr bool is_packet_size(std::size_t bytes) {
  return bytes != 0 && bytes % kPayloadBytes == 0 && bytes <= kMaxPacketBytes;
}

/// Messages that travel together, on one channel and VC, from `first` to `last`.
struct Packet {
  NodeId destination = 0;
  unsigned channel = 0;
  unsigned vc = 0;
  Bytes bytes;
};

/// Called once, when the receiver of a packet has room for another in its place.
using PacketDone = std::function<void()>;

}  // namespace star
