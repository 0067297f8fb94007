#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "star/support/delay_line.h"

namespace star {

/// Delay lines side by side, each with a delay of its own. Asking for what is due costs no more
/// than with one.
template <typename T>
class DelayLines {
 public:
  explicit DelayLines(std::size_t lines) : lines_(lines) {}

  T& push(std::size_t line, Cycle due) {
    next_due_ = std::min(next_due_, due);
    return lines_[line].push(due);
  }

  Cycle next_due() const { return next_due_; }

  template <typename Visit>
  void peek(Cycle now, Visit&& visit) const {
    for (const DelayLine<T>& line : lines_) line.peek(now, visit);
  }

  template <typename Visit>
  void drain(Cycle now, Visit&& visit) {
    next_due_ = kNever;
    for (DelayLine<T>& line : lines_) {
      line.drain(now, visit);
      next_due_ = std::min(next_due_, line.next_due());
    }
  }

  /// Calls `visit(line)`, which may change it.
  template <typename Visit>
  void edit(std::size_t line, Visit&& visit) {
    visit(lines_[line]);
    next_due_ = kNever;
    for (const DelayLine<T>& each : lines_) next_due_ = std::min(next_due_, each.next_due());
  }

 private:
  std::vector<DelayLine<T>> lines_;
  Cycle next_due_ = kNever;
};

}  // namespace star
