#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "star/memory/formats.h"

namespace star::memory {

/// A transfer's data travels in pieces of this size, each a packet behind its Header.
inline constexpr unsigned kPieceBytes = 512;

constexpr std::size_t packet_messages(std::size_t bytes) {
  return 1 + (bytes + kPayloadBytes - 1) / kPayloadBytes;
}

inline constexpr unsigned kMaxPacketMessages = packet_messages(kPieceBytes);

constexpr std::uint64_t piece_offset(std::uint32_t piece) {
  return std::uint64_t{piece} * kPieceBytes;
}

/// Zero past the end of a transfer of `total` bytes.
constexpr std::size_t piece_length(std::uint64_t total, std::uint32_t piece) {
  return std::min<std::uint64_t>(kPieceBytes, total - std::min(total, piece_offset(piece)));
}

/// Gives nothing if the packet is not of the size that this piece has.
inline std::optional<Bytes> piece_data(const Messages& packet, std::uint64_t total,
                                       std::uint32_t piece) {
  const std::size_t length = piece_length(total, piece);
  if (length == 0 || packet.size() != packet_messages(length)) return std::nullopt;
  Bytes data((packet.size() - 1) * kPayloadBytes);
  for (std::size_t n = 1; n < packet.size(); ++n) {
    std::memcpy(&data[(n - 1) * kPayloadBytes], &packet[n].payload, kPayloadBytes);
  }
  data.resize(length);
  return data;
}

/// The pieces of a transfer that are still awaited. They come in any order.
class AwaitedPieces {
 public:
  explicit AwaitedPieces(std::uint64_t total = 0)
      : left_((total + kPieceBytes - 1) / kPieceBytes), awaited_(left_, true) {}

  bool none() const { return left_ == 0; }

  /// Says whether the piece was awaited.
  bool cross_off(std::uint32_t piece) {
    if (piece >= awaited_.size() || !awaited_[piece]) return false;
    awaited_[piece] = false;
    --left_;
    return true;
  }

 private:
  std::size_t left_;
  std::vector<bool> awaited_;
};

}  // namespace star::memory
