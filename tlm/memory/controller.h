#pragma once

#include <cmath>
#include <cstdint>
#include <vector>

#include "star/memory/memory_config.h"
#include "star/nic/agenda.h"

namespace star::memory {

/// Consecutive bytes of a memory.
struct Run {
  std::uint64_t address;
  std::uint64_t length;
};

/// The timing of a memory's controller: it moves whole lines at its bandwidth, first come first
/// served, and its latency is a pipeline behind that.
class Controller {
 public:
  explicit Controller(const ControllerConfig& config) : config_(config) {}

  Cycle latency() const { return config_.latency; }

  /// Gives the clock by which the lines are moved. A run does not pay again for the line in which
  /// the one before it ended.
  Cycle move(Cycle now, const std::vector<Run>& runs) {
    std::uint64_t lines = 0;
    std::uint64_t open_line = kNever;
    for (const Run& run : runs) {
      const std::uint64_t first = run.address / config_.line;
      const std::uint64_t last = (run.address + run.length - 1) / config_.line;
      lines += last - first + static_cast<std::uint64_t>(first != open_line);
      open_line = last;
    }
    const Time busy =
        std::llround(static_cast<double>(lines * config_.line) * kSecond / config_.bandwidth);
    return (server_.reserve(now * kClockPeriod, busy) + kClockPeriod - 1) / kClockPeriod;
  }

 private:
  ControllerConfig config_;
  Server server_;
};

}  // namespace star::memory
