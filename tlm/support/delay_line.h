#pragma once

#include "star/support/ring.h"
#include "star/support/time.h"

namespace star {

/// Items on their way, all with the same delay, so that they come due in the order pushed.
template <typename T>
class DelayLine {
 public:
  /// Gives the new item's place, for the caller to fill.
  T& push(Cycle due) {
    Entry& entry = items_.push();
    entry.due = due;
    return entry.item;
  }

  Cycle next_due() const { return items_.empty() ? kNever : items_.front().due; }

  /// Visits what is due by `now`.
  template <typename Visit>
  void peek(Cycle now, Visit&& visit) const {
    for (std::uint32_t n = items_.head(); n != items_.tail() && items_.at(n).due <= now; ++n) {
      visit(items_.at(n).item);
    }
  }

  /// Visits and removes what is due by `now`. The visitor must not push onto this line.
  template <typename Visit>
  void drain(Cycle now, Visit&& visit) {
    while (!items_.empty() && items_.front().due <= now) {
      visit(items_.front().item);
      items_.pop();
    }
  }

  /// Calls `visit(due, item)` for all, due or not, and removes them.
  template <typename Visit>
  void take_all(Visit&& visit) {
    for (; !items_.empty(); items_.pop()) visit(items_.front().due, items_.front().item);
  }

 private:
  struct Entry {
    Cycle due;
    T item;
  };

  Ring<Entry> items_;
};

}  // namespace star
