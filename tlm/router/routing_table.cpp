#include "star/router/routing_table.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace star {

RoutingTable::RoutingTable(std::vector<Interval> intervals, std::optional<unsigned> default_port)
    : intervals_(std::move(intervals)), default_port_(default_port) {
  std::size_t spans = 0;
  std::uint16_t port_before = 0;
  const auto add_span = [&](NodeId first, unsigned port) {
    const std::size_t lane = spans++ % Block::kSpans;
    if (lane == 0) blocks_.emplace_back();
    const auto own = static_cast<std::uint16_t>(std::min(port, kNoRoute));
    blocks_.back().firsts[lane] = first;
    blocks_.back().changes[lane] = lane == 0 ? own : own ^ port_before;
    port_before = own;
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
  while ((blocks_.size() & (blocks_.size() - 1)) != 0) blocks_.push_back(blocks_.back());
  if (blocks_.size() == 1) only_block_ = std::exchange(blocks_, {}).front();
}

}  // namespace star
