#include "star/router/routing_table.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace star {

RoutingTable::RoutingTable(std::vector<Interval> intervals, std::optional<unsigned> default_port)
    : intervals_(std::move(intervals)), default_port_(default_port) {
  const auto add_span = [this](NodeId first, unsigned port) {
    spans_.push_back(
        {static_cast<std::uint16_t>(first), static_cast<std::uint16_t>(std::min(port, kNoRoute))});
  };
  std::sort(intervals_.begin(), intervals_.end(),
            [](const Interval& a, const Interval& b) { return a.first < b.first; });
  NodeId uncovered = 0;
  for (const auto& [first, last, port] : intervals_) {
    if (first < uncovered || last < first || last >= kMaxNodes) {
      throw std::invalid_argument(fmt::format(
          "routing interval {} to {} is empty, overlaps another or ends past destination {}", first,
          last, kMaxNodes - 1));
    }
    if (first > uncovered) add_span(uncovered, default_port.value_or(kNoRoute));
    add_span(first, port);
    uncovered = last + 1;
  }
  if (uncovered < kMaxNodes) add_span(uncovered, default_port.value_or(kNoRoute));
  while (spans_.size() < kBlock || (spans_.size() & (spans_.size() - 1)) != 0) {
    spans_.push_back(spans_.back());
  }
}

}  // namespace star
