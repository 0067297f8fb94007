#pragma once

#include <array>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "star/message/package.h"

namespace star {

/// Sends the destinations from `first` to `last`, inclusive, to a port.
struct Interval {
  NodeId first = 0;
  NodeId last = 0;
  unsigned port = 0;
};

/// Intervals and a default route, shared by all planes of a router.
class RoutingTable {
 public:
  static constexpr unsigned kNoRoute = 0xffff;

  /// Throws std::invalid_argument if an interval is empty, overlaps another or is out of range.
  explicit RoutingTable(std::vector<Interval> intervals = {},
                        std::optional<unsigned> default_port = std::nullopt);

  /// In rising order.
  const std::vector<Interval>& intervals() const { return intervals_; }
  std::optional<unsigned> default_port() const { return default_port_; }

  /// Gives the port, or kNoRoute.
  unsigned lookup(NodeId destination) const {
    // No branch depends on the destination.
    const Block* block = &only_block_;
    if (!blocks_.empty()) {
      block = blocks_.data();
      for (std::size_t step = blocks_.size() / 2; step != 0; step /= 2) {
        block += step * static_cast<std::size_t>(block[step].firsts[0] <= destination);
      }
    }
    return block->lookup(destination);
  }

 private:
  /// Eight spans, each of which reaches up to the next, and which are all compared at once.
  struct Block {
    static constexpr std::size_t kSpans = 8;
    using Lanes [[gnu::vector_size(2 * kSpans)]] = std::uint16_t;

    Lanes firsts;
    Lanes changes;  ///< The bits in which a span's port differs from that of the span before.

    unsigned lookup(NodeId destination) const {
      const Lanes reached = firsts <= static_cast<std::uint16_t>(destination) ? changes : Lanes{};
      std::array<std::uint64_t, 2> halves{};
      std::memcpy(halves.data(), &reached, sizeof(reached));
      std::uint64_t port = halves[0] ^ halves[1];
      port ^= port >> 32;
      return static_cast<std::uint16_t>(port ^ port >> 16);
    }
  };

  Block only_block_{};
  std::vector<Block> blocks_;  ///< If it needs more than one: sorted, and padded to a power of two.
  std::vector<Interval> intervals_;
  std::optional<unsigned> default_port_;
};

}  // namespace star
