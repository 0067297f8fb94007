#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "star/support/id_list.h"

namespace star {

/// An IdList that knows which blocks are on it.
class WorkList {
 public:
  explicit WorkList(std::size_t blocks) : ids_(blocks), listed_(blocks) {}

  bool empty() const { return ids_.empty(); }
  std::size_t size() const { return end() - begin(); }
  bool contains(std::uint32_t id) const { return listed_[id].value; }
  const std::uint32_t* begin() const { return ids_.begin(); }
  const std::uint32_t* end() const { return ids_.end(); }

  void add(std::uint32_t id, bool wanted = true) {
    const bool listed = listed_[id].value;
    ids_.add(id, wanted & !listed);
    listed_[id].value = listed | wanted;
  }

  /// Into rising order. It is quick when few have been added since the last time.
  void sort() {
    std::uint32_t* added = std::is_sorted_until(ids_.begin(), ids_.end());
    if (added == ids_.end()) return;
    std::sort(added, ids_.end());
    std::inplace_merge(ids_.begin(), added, ids_.end());
  }

  /// As IdList::retain().
  template <typename Visit>
  void retain(Visit&& visit) {
    ids_.retain([&](std::uint32_t id) { return listed_[id].value = visit(id); });
  }

 private:
  // Not a char, whose stores would force the compiler to reload everything else.
  struct Flag {
    bool value;
  };

  IdList ids_;
  ZeroedArray<Flag> listed_;
};

}  // namespace star
