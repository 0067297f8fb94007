#pragma once

#include <cstddef>
#include <cstdint>

#include "star/support/zeroed_array.h"

namespace star {

/// All bits or none, to choose by a condition that the processor could not predict.
constexpr std::uint32_t all_if(bool condition) {
  return 0U - static_cast<std::uint32_t>(condition);
}

/// The few blocks, out of many, that have something to do. Its owner sees to it that none is listed
/// twice. Adding and dropping take no branch, since the processor could not predict it.
class IdList {
 public:
  explicit IdList(std::size_t blocks) : ids_(blocks + 1), end_(ids_.data()) {}

  bool empty() const { return end_ == begin(); }
  std::uint32_t* begin() { return ids_.data(); }
  std::uint32_t* end() { return end_; }
  const std::uint32_t* begin() const { return ids_.data(); }
  const std::uint32_t* end() const { return end_; }

  void add(std::uint32_t id, bool wanted = true) {
    *end_ = id;
    end_ += static_cast<std::size_t>(wanted);
  }

  /// For a loop that writes the list itself, from begin() on.
  void end_at(std::uint32_t* end) { end_ = end; }

  /// Visits each block, and keeps those for which `visit` returns true.
  /// The visitor must not add to this list.
  template <typename Visit>
  void retain(Visit&& visit) {
    std::uint32_t* kept = begin();
    for (const std::uint32_t id : *this) {
      *kept = id;
      kept += static_cast<std::size_t>(visit(id));
    }
    end_ = kept;
  }

 private:
  ZeroedArray<std::uint32_t> ids_;
  std::uint32_t* end_;
};

}  // namespace star
