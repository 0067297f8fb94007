#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include "star/support/time.h"

namespace star {

/// The first two have the values of a ptl_list_t.
enum class ListKind : std::uint8_t { kPriority, kOverflow, kUnexpected };

/// Of all the lists of one kind. A search's depth is how many members it passed or stopped at.
struct ListCounts {
  std::uint64_t greatest_length = 0;
  std::uint64_t searches = 0;
  std::uint64_t total_depth = 0;
  std::uint64_t greatest_depth = 0;

  ListCounts& operator+=(const ListCounts& other) {
    greatest_length = std::max(greatest_length, other.greatest_length);
    searches += other.searches;
    total_depth += other.total_depth;
    greatest_depth = std::max(greatest_depth, other.greatest_depth);
    return *this;
  }
};

/// A short message asks for no more than one packet's payload.
struct MessageSizes {
  std::uint64_t short_ones = 0;
  std::uint64_t long_ones = 0;

  MessageSizes& operator+=(const MessageSizes& other) {
    short_ones += other.short_ones;
    long_ones += other.long_ones;
    return *this;
  }
};

/// Of one or more portal table entries.
struct PortalCounts {
  std::array<ListCounts, 3> lists;
  MessageSizes expected;
  MessageSizes unexpected;
  std::uint64_t bytes = 0;  ///< That those messages moved, in either direction.

  ListCounts& of(ListKind kind) { return lists[static_cast<unsigned>(kind)]; }
  const ListCounts& of(ListKind kind) const { return lists[static_cast<unsigned>(kind)]; }

  void add(const PortalCounts& other) {
    for (unsigned kind = 0; kind < lists.size(); ++kind) lists[kind] += other.lists[kind];
    expected += other.expected;
    unexpected += other.unexpected;
    bytes += other.bytes;
  }
};

/// By index, of each portal that was ever allocated.
using CountsByPortal = std::map<std::uint32_t, PortalCounts>;

/// What the LMEs of one or more NICs have done.
struct ListStatistics : PortalCounts {
  std::uint64_t requests = 0;  ///< Arrivals, appends, searches and unlinks.
  std::uint64_t dropped = 0;
  std::uint64_t flow_control_stops = 0;
  std::uint64_t spills = 0;
  std::uint64_t fetches = 0;
  std::uint64_t fast_path = 0;
  std::uint64_t associative_hits = 0;
  std::uint64_t interrupts = 0;
  std::uint64_t compared = 0;  ///< By the simulator itself, whose index skips most of a walk.
  Time busy = 0;               ///< Summed over whatever served the requests.
  Time waited = 0;             ///< By requests, before they were served.

  ListStatistics& operator+=(const ListStatistics& other) {
    using S = ListStatistics;
    add(other);
    for (const auto count :
         {&S::requests, &S::dropped, &S::flow_control_stops, &S::spills, &S::fetches, &S::fast_path,
          &S::associative_hits, &S::interrupts, &S::compared, &S::busy, &S::waited}) {
      this->*count += other.*count;
    }
    return *this;
  }
};

}  // namespace star
