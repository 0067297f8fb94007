#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "star/support/hints.h"
#include "star/support/time.h"

namespace star {

/// Items on their way, all with the same delay, so that they come due in the order pushed.
/// It is a ring that is walked by pointer, so that an item costs one test at each end.
template <typename T>
class DelayLine {
 public:
  /// Gives the new item's place, for the caller to fill.
  T& push(Cycle due) {
    if (STAR_UNLIKELY(write_ == write_end_)) make_room();
    Entry* const entry = write_++;
    entry->due = due;
    return entry->item;
  }

  bool empty() const { return read_ == write_ && !wrapped_; }
  Cycle next_due() const { return empty() ? kNever : read_->due; }

  /// Needs an item.
  Cycle last_due() const { return write_[-1].due; }

  /// Visits what is due by `now`.
  template <typename Visit>
  void peek(Cycle now, Visit&& visit) const {
    const auto item = [&](const Entry& entry) { visit(entry.item); };
    if (walk(read_, read_end(), now, item) == end_ && wrapped_) walk(begin(), write_, now, item);
  }

  /// Visits and removes what is due by `now`, and says whether there was any.
  /// The visitor must not push onto this line.
  template <typename Visit>
  bool drain(Cycle now, Visit&& visit) {
    return remove(now, [&](Entry& entry) { visit(entry.item); });
  }

  /// Calls `visit(due, item)` for all, due or not, and removes them.
  template <typename Visit>
  void take_all(Visit&& visit) {
    remove(kNever, [&](Entry& entry) { visit(entry.due, entry.item); });
  }

 private:
  struct Entry {
    Cycle due;
    T item;
  };
  using Storage = std::unique_ptr<Entry[]>;  // NOLINT(*-avoid-c-arrays): a vector would fill it

  Entry* begin() const { return entries_.get(); }
  Entry* read_end() const { return wrapped_ ? end_ : write_; }

  template <typename Visit>
  static Entry* walk(Entry* entry, const Entry* end, Cycle now, Visit&& visit) {
    for (; entry != end && entry->due <= now; ++entry) visit(*entry);
    return entry;
  }

  template <typename Visit>
  bool remove(Cycle now, Visit&& visit) {
    if (empty() || read_->due > now) return false;
    for (;;) {
      read_ = walk(read_, read_end(), now, visit);
      if (!STAR_UNLIKELY(read_ == end_ && wrapped_)) return true;
      wrapped_ = false;
      read_ = begin();
      write_end_ = end_;
    }
  }

  [[gnu::noinline]] void make_room() {
    if (empty() && begin() != end_) {
      read_ = write_ = begin();
    } else if (read_ == (wrapped_ ? write_ : begin())) {
      grow();
    } else {
      if (!wrapped_) write_ = begin();
      wrapped_ = true;
      write_end_ = read_;
    }
  }

  /// For a full ring.
  void grow() {
    constexpr std::ptrdiff_t kLeast = 64;
    const std::ptrdiff_t capacity = std::max(kLeast, 2 * (end_ - begin()));
    Storage entries(new Entry[capacity]);
    write_ = std::rotate_copy(begin(), read_, end_, entries.get());
    entries_ = std::move(entries);
    read_ = begin();
    end_ = write_end_ = begin() + capacity;
    wrapped_ = false;
  }

  Entry* write_ = nullptr;
  Entry* write_end_ = nullptr;  ///< It is free up to here, and perhaps further.
  Entry* read_ = nullptr;
  Entry* end_ = nullptr;
  Storage entries_;
  bool wrapped_ = false;  ///< The items reach the end, and go on from the beginning.
};

}  // namespace star
