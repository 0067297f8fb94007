#pragma once

#include <cstdint>

namespace star {

/// What the LMEs of one or more NICs have done.
struct ListStatistics {
  std::uint64_t requests = 0;
  std::uint64_t walked = 0;

  ListStatistics& operator+=(const ListStatistics& other) {
    requests += other.requests;
    walked += other.walked;
    return *this;
  }
};

}  // namespace star
