#pragma once

#include <cstdint>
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
    const Span* span = spans_.data();
    for (std::size_t step = spans_.size() / 2; step >= kBlock; step /= 2) {
      span += step * static_cast<std::size_t>(span[step].first <= destination);
    }
    std::size_t index = 0;
    for (std::size_t i = 1; i < kBlock; ++i) {
      index += static_cast<std::size_t>(span[i].first <= destination);
    }
    return span[index].port;
  }

 private:
  static constexpr std::size_t kBlock = 4;  ///< Spans that are compared at once: all of a tree's.

  /// Reaches up to the next span.
  struct Span {
    std::uint16_t first;
    std::uint16_t port;
  };

  std::vector<Span> spans_;  ///< Sorted, from destination 0, padded to kBlock times a power of two.
  std::vector<Interval> intervals_;
  std::optional<unsigned> default_port_;
};

}  // namespace star
