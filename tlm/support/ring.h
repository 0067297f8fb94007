#pragma once

#include <cstdint>
#include <memory>
#include <utility>

#include "star/support/hints.h"

namespace star {

/// A queue that holds no memory until it is used, and doubles when full.
/// Items are numbered as they are pushed, modulo 2^32.
template <typename T>
class Ring {
 public:
  bool empty() const { return head_ == tail_; }
  std::uint32_t size() const { return tail_ - head_; }

  std::uint32_t head() const { return head_; }  ///< Number of the oldest item.
  std::uint32_t tail() const { return tail_; }  ///< Number that the next item will get.

  T& at(std::uint32_t number) { return items_[number & (capacity_ - 1)]; }
  const T& at(std::uint32_t number) const { return items_[number & (capacity_ - 1)]; }
  T& front() { return at(head_); }
  const T& front() const { return at(head_); }

  /// Gives the new item's place, for the caller to fill.
  T& push() {
    if (STAR_UNLIKELY(size() == capacity_)) grow();
    return at(tail_++);
  }

  /// The items are not destroyed until their places are reused.
  void pop(std::uint32_t count = 1) { head_ += count; }

 private:
  using Storage = std::unique_ptr<T[]>;  // NOLINT(*-avoid-c-arrays): a third of a vector's size

  [[gnu::noinline]] void grow() {
    const std::uint32_t capacity = capacity_ == 0 ? 2 : 2 * capacity_;
    Storage items(new T[capacity]);
    for (std::uint32_t n = head_; n != tail_; ++n) items[n & (capacity - 1)] = std::move(at(n));
    items_ = std::move(items);
    capacity_ = capacity;
  }

  Storage items_;
  std::uint32_t capacity_ = 0;
  std::uint32_t head_ = 0;
  std::uint32_t tail_ = 0;
};

}  // namespace star
