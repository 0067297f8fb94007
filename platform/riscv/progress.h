#pragma once

#include <algorithm>
#include <cstdint>

#include <systemc>

#include "star/support/systemc_time.h"

namespace star::riscv {

/// What the cores of a run share: whether they still get anywhere, and whether one has failed.
class Progress {
 public:
  explicit Progress(std::uint64_t stall_limit) : stall_limit_(stall_limit) {}

  /// A command, output, a DMA write or an exit.
  void note_activity(Time at) {
    last_activity_ = std::max(last_activity_, at);
    if (stalled()) on_activity_.notify();
    fruitless_ = 0;
  }

  void note_work(std::uint64_t instructions) { fruitless_ += instructions; }
  bool stalled() const { return fruitless_ > stall_limit_; }
  Time last_activity() const { return last_activity_; }

  /// For the cores that have stopped at the limit.
  const sc_core::sc_event& on_activity() const { return on_activity_; }

  void note_resumption() { has_resumed_ = true; }
  bool has_resumed() const { return has_resumed_; }

  /// Ends the simulation.
  void fail() {
    failed_at_ = std::min(failed_at_, current_time());
    sc_core::sc_pause();
  }

  Time failed_at() const { return failed_at_; }

 private:
  const std::uint64_t stall_limit_;
  std::uint64_t fruitless_ = 0;
  bool has_resumed_ = false;
  Time last_activity_ = 0;
  Time failed_at_ = kNever;
  sc_core::sc_event on_activity_;
};

}  // namespace star::riscv
