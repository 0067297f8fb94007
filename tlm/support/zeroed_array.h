#pragma once

#include <cstddef>
#include <cstdlib>
#include <memory>
#include <new>
#include <type_traits>

namespace star {

/// A fixed number of items that start with all their bits clear. The system gives a large one its
/// pages only as they are written, so the blocks that a run never uses take no time and no memory.
template <typename T>
class ZeroedArray {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  explicit ZeroedArray(std::size_t size = 0) : size_(size) {
    std::size_t room = size * sizeof(T) + alignof(T);
    void* start = std::calloc(room, 1);
    if (start == nullptr) throw std::bad_alloc();
    memory_.reset(start);
    items_ = static_cast<T*>(std::align(alignof(T), size * sizeof(T), start, room));
  }

  std::size_t size() const { return size_; }
  T* data() { return items_; }
  const T* data() const { return items_; }
  T& operator[](std::size_t index) { return items_[index]; }
  const T& operator[](std::size_t index) const { return items_[index]; }

 private:
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };

  T* items_;
  std::size_t size_;
  std::unique_ptr<void, Free> memory_;
};

}  // namespace star
