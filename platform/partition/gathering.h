#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "star/support/parcel.h"

namespace star {

class FabricBase;

// All partitions of a fabric call these together. For a whole fabric each gives back its argument.

std::uint64_t most_of_all(const FabricBase& fabric, std::uint64_t own);
std::uint64_t least_of_all(const FabricBase& fabric, std::uint64_t own);
inline bool any_of_all(const FabricBase& fabric, bool own) {
  return most_of_all(fabric, own ? 1 : 0) != 0;
}

/// The lines of each partition in turn.
std::vector<std::string> lines_of_all(const FabricBase& fabric, std::vector<std::string> own);

/// The ranks of a job, whichever partition they are in.
struct AllRanks {
  const FabricBase& fabric;
  unsigned count;
  unsigned per_node;

  bool has(unsigned rank) const;

  /// Calls `put` for each rank in its own partition, and then `take` in all, in rising order.
  void pass(const std::function<void(unsigned rank, Parcel&)>& put,
            const std::function<void(unsigned rank, Parcel&)>& take) const;

  /// By rank.
  std::vector<std::string> texts(const std::function<std::string(unsigned rank)>& text_of) const;
};

}  // namespace star
