#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include "star/nic/command.h"

namespace star {

/// Where DMA has written since a rank last ran. Valgrind cannot see that for itself, and would
/// take received data for uninitialised.
struct WrittenRanges {
  struct Range {
    Address start;
    Address end;
  };

  /// Once it is full, the last range grows to cover too much rather than too little.
  void add(Address start, Address end) {
    count = std::min(count, ranges.size());
    if (count == 0 || (count < ranges.size() && ranges[count - 1].end != start)) {
      ranges[count++] = {start, end};
    }
    Range& last = ranges[count - 1];
    last = {std::min(last.start, start), std::max(last.end, end)};
  }

  template <typename Visit>
  void take(Visit&& visit) {
    std::for_each_n(ranges.begin(), std::exchange(count, 0), visit);
  }

  std::size_t count = 0;
  std::array<Range, 1 << 20> ranges;
};

}  // namespace star
