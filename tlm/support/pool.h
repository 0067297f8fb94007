#pragma once

#include <deque>
#include <vector>

namespace star {

/// Objects that are used again and again. One is taken as it was given back, so that its
/// containers keep their memory; the latest comes first, as it is still in the cache.
template <typename T>
class Pool {
 public:
  T& take() {
    if (spare_.empty()) return all_.emplace_back();
    T& item = *spare_.back();
    spare_.pop_back();
    return item;
  }

  void give(T& item) { spare_.push_back(&item); }

 private:
  std::deque<T> all_;
  std::vector<T*> spare_;
};

/// A queue of objects that are kept elsewhere, joined by their member `kNext`.
template <typename T, T* T::*kNext>
class Chain {
 public:
  bool empty() const { return first_ == nullptr; }

  /// Null if there is none.
  T* first() const { return first_; }

  void push(T& item) {
    item.*kNext = nullptr;
    (first_ == nullptr ? first_ : last_->*kNext) = &item;
    last_ = &item;
  }

  T& pop() {
    T& item = *first_;
    first_ = item.*kNext;
    return item;
  }

 private:
  T* first_ = nullptr;
  T* last_ = nullptr;
};

}  // namespace star
