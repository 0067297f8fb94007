#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace star {

/// The few blocks, out of many, that have something to do.
/// Adding and dropping take no branch, since the processor could not predict it.
class WorkList {
 public:
  explicit WorkList(std::size_t blocks) : ids_(blocks + 1), listed_(blocks) {}

  bool empty() const { return size_ == 0; }
  bool contains(std::uint32_t id) const { return listed_[id].value; }
  const std::uint32_t* begin() const { return ids_.data(); }
  const std::uint32_t* end() const { return ids_.data() + size_; }

  void add(std::uint32_t id, bool wanted = true) {
    const bool listed = listed_[id].value;
    ids_[size_] = id;
    size_ += static_cast<std::size_t>(wanted & !listed);
    listed_[id].value = listed | wanted;
  }

  /// Into rising order. It is quick when few have been added since the last time.
  void sort() {
    if (size_ < 2) return;
    std::uint32_t* first = ids_.data();
    std::uint32_t* last = first + size_;
    std::uint32_t* added = std::is_sorted_until(first, last);
    if (added == last) return;
    std::sort(added, last);
    std::inplace_merge(first, added, last);
  }

  /// Visits each block, and keeps those for which `visit` returns true.
  /// The visitor must not add to this list.
  template <typename Visit>
  void retain(Visit&& visit) {
    std::size_t kept = 0;
    for (const std::uint32_t id : *this) {
      const bool keep = visit(id);
      listed_[id].value = keep;
      ids_[kept] = id;
      kept += static_cast<std::size_t>(keep);
    }
    size_ = kept;
  }

 private:
  // Not a char, whose stores would force the compiler to reload everything else.
  struct Flag {
    bool value = false;
  };

  std::vector<std::uint32_t> ids_;
  std::vector<Flag> listed_;
  std::size_t size_ = 0;
};

}  // namespace star
