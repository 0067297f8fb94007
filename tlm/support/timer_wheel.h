#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <queue>
#include <utility>
#include <vector>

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
    if (due - fired_ >= kSlots) {
      far_.emplace(due, id);
      return;
    }
    const Cycle slot = due % kSlots;
    slots_[slot].push_back(id);
    occupied_[slot / 64] |= std::uint64_t{1} << (slot % 64);
  }

  /// Visits the timers set for `now`, which must not be past `next_due()`.
  template <typename Visit>
  void fire(Cycle now, Visit&& visit) {
    fired_ = now;
    if (now != next_due_) return;
    const Cycle slot = now % kSlots;
    for (const std::uint32_t id : slots_[slot]) visit(id);
    slots_[slot].clear();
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

  Cycle next_near() const {
    for (Cycle cycle = fired_; cycle < fired_ + kSlots; cycle += 64 - cycle % 64) {
      const std::uint64_t later = occupied_[cycle % kSlots / 64] >> (cycle % 64);
      if (later != 0) return cycle + __builtin_ctzll(later);
    }
    return kNever;
  }

  std::vector<std::vector<std::uint32_t>> slots_{kSlots};
  std::array<std::uint64_t, kSlots / 64> occupied_{};
  std::priority_queue<Timer, std::vector<Timer>, std::greater<>> far_;
  Cycle fired_ = 0;
  Cycle next_due_ = kNever;
};

}  // namespace star
