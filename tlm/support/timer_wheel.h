#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

#include "star/support/linked_queues.h"
#include "star/support/time.h"

namespace star {

/// Wakes blocks, by number, at chosen clocks. Near timers cost constant time.
class TimerWheel {
 public:
  Cycle next_due() const { return next_due_; }

  /// `due` must be later than any clock that has fired.
  void arm(Cycle due, std::uint32_t id) {
    if (due == kNever) return;
    next_due_ = std::min(next_due_, due);
    if (due - fired_ >= kSlots) return arm_far(due, id);
    const Cycle slot = due % kSlots;
    near_.push(slots_[slot]).id = id;
    occupied_[slot / 64] |= std::uint64_t{1} << (slot % 64);
  }

  /// Visits the timers set for `now`, which must not be past `next_due()`.
  template <typename Visit>
  void fire(Cycle now, Visit&& visit) {
    fired_ = now;
    if (now != next_due_) return;
    const Cycle slot = now % kSlots;
    for (auto& due = slots_[slot]; due.size != 0; near_.pop(due)) visit(near_.front(due).id);
    occupied_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64));
    while (!far_.empty() && far_.top().first == now) {
      const std::uint32_t id = far_.top().second;
      far_.pop();
      visit(id);
    }
    next_due_ = std::min(next_near(), far_.empty() ? kNever : far_.top().first);
  }

 private:
  static constexpr Cycle kSlots = 1024;
  using Timer = std::pair<Cycle, std::uint32_t>;

  struct Near {
    std::uint32_t id;
    std::uint32_t next;
  };

  [[gnu::noinline]] void arm_far(Cycle due, std::uint32_t id) { far_.emplace(due, id); }

  Cycle next_near() const {
    for (Cycle cycle = fired_; cycle < fired_ + kSlots; cycle += 64 - cycle % 64) {
      const std::uint64_t later = occupied_[cycle % kSlots / 64] >> (cycle % 64);
      if (later != 0) return cycle + __builtin_ctzll(later);
    }
    return kNever;
  }

  LinkedQueues<Near> near_;
  ZeroedArray<LinkedQueues<Near>::Queue> slots_{kSlots};
  std::array<std::uint64_t, kSlots / 64> occupied_{};
  std::priority_queue<Timer, std::vector<Timer>, std::greater<>> far_;
  Cycle fired_ = 0;
  Cycle next_due_ = kNever;
};

}  // namespace star
