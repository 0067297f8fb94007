#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include "star/support/pool.h"
#include "star/support/time.h"

namespace star {

/// Something to be done at a clock. It is in the calendar at most once.
struct Appointment {
  Appointment* next_due = nullptr;
  bool is_credit = false;
};

/// Appointments by their clocks, and within one in the order made. Near ones cost constant time.
class Calendar {
 public:
  Cycle next_due() const { return next_due_; }

  /// `due` is not before `now`, nor `now` past next_due().
  void add(Cycle now, Cycle due, Appointment& appointment) {
    next_due_ = std::min(next_due_, due);
    if (due - now >= kDays) {
      far_.emplace(due, &appointment);
      return;
    }
    days_[due % kDays].push(appointment);
    taken_[due % kDays / 64] |= std::uint64_t{1} << (due % 64);
    words_taken_ |= std::uint64_t{1} << (due % kDays / 64);
  }

  /// Visits those of next_due(), and any that are added for that clock meanwhile.
  template <typename Visit>
  void keep(Visit&& visit) {
    const Cycle now = next_due_;
    while (!far_.empty() && far_.begin()->first == now) {
      add(now, now, *far_.extract(far_.begin()).mapped());
    }
    for (auto& day = days_[now % kDays]; !day.empty();) visit(day.pop());
    const unsigned word = now % kDays / 64;
    taken_[word] &= ~(std::uint64_t{1} << (now % 64));
    words_taken_ &= ~(static_cast<std::uint64_t>(taken_[word] == 0) << word);
    next_due_ = std::min(next_near(now), far_.empty() ? kNever : far_.begin()->first);
  }

 private:
  static constexpr Cycle kDays = Cycle{64} * 64;

  Cycle next_near(Cycle now) const {
    const unsigned word = now % kDays / 64;
    if (const std::uint64_t later = taken_[word] >> (now % 64)) return now + __builtin_ctzll(later);
    if (words_taken_ == 0) return kNever;
    const unsigned after = (word + 1) % 64;
    const unsigned skipped = __builtin_ctzll(words_taken_ >> after | words_taken_ << (-after % 64));
    return (now / 64 + 1 + skipped) * 64 + __builtin_ctzll(taken_[(after + skipped) % 64]);
  }

  std::array<Chain<Appointment, &Appointment::next_due>, kDays> days_{};
  std::array<std::uint64_t, kDays / 64> taken_{};
  std::uint64_t words_taken_ = 0;
  std::multimap<Cycle, Appointment*> far_;
  Cycle next_due_ = kNever;
};

}  // namespace star
