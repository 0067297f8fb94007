#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "star/nic/list_member.h"

namespace star {

/// Counts the members of a list up to any one of them: a Fenwick tree over their serials, which
/// run from 1 with no gap. A ranked tree of nodes would do, but misses the cache at every level.
class ListRanks {
 public:
  std::size_t serials() const { return sums_.size() - 1; }

  void push_back(const ListMember& member) {
    Sum sum{1, member.spilled};
    for (std::uint64_t step = 1; step < span(member.serial); step *= 2) {
      sum.members += sums_[member.serial - step].members;
      sum.spilled += sums_[member.serial - step].spilled;
    }
    sums_.push_back(sum);
  }

  void erase(const ListMember& member) {
    for (std::uint64_t serial = member.serial; serial < sums_.size(); serial += span(serial)) {
      --sums_[serial].members;
      sums_[serial].spilled -= member.spilled;
    }
  }

  /// Sets the walk to end at the member.
  void measure(const ListMember& member, Walk& walk) const {
    walk.depth = walk.spilled = 0;
    for (std::uint64_t serial = member.serial; serial != 0; serial -= span(serial)) {
      walk.depth += sums_[serial].members;
      walk.spilled += sums_[serial].spilled;
    }
  }

 private:
  struct Sum {
    std::uint32_t members;
    std::uint32_t spilled;
  };

  /// How many serials a sum covers, ending with its own.
  static std::uint64_t span(std::uint64_t serial) { return serial & -serial; }

  std::vector<Sum> sums_{Sum{}};
};

}  // namespace star
