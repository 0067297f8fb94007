#pragma once

#include <utility>

#include "star/support/pool.h"

namespace star {

/// Like a std::shared_ptr, for small objects that come and go by the million. When the last lets
/// go, the object is told to `recycle()` itself, and is kept for the next make().
/// All of one type share a pool, so they are for one thread, as SystemC is.
template <typename T>
class Recycled {
 public:
  Recycled() = default;
  Recycled(const Recycled& other) : slot_(other.slot_) {
    if (slot_ != nullptr) ++slot_->holders;
  }
  Recycled(Recycled&& other) noexcept : slot_(std::exchange(other.slot_, nullptr)) {}
  Recycled& operator=(Recycled other) noexcept {
    std::swap(slot_, other.slot_);
    return *this;
  }
  ~Recycled() {
    if (slot_ != nullptr && --slot_->holders == 0) give_back(*slot_);
  }

  static Recycled make() {
    Recycled made;
    made.slot_ = &pool().take();
    made.slot_->holders = 1;
    return made;
  }

  explicit operator bool() const { return slot_ != nullptr; }
  T& operator*() const { return slot_->value; }
  T* operator->() const { return &slot_->value; }

 private:
  struct Slot {
    unsigned holders = 0;
    T value;
  };

  /// It is never destroyed, since a holder may be static too.
  static Pool<Slot>& pool() {
    static auto* const kept = new Pool<Slot>;
    return *kept;
  }

  [[gnu::noinline]] static void give_back(Slot& slot) {
    slot.value.recycle();
    pool().give(slot);
  }

  Slot* slot_ = nullptr;
};

}  // namespace star
