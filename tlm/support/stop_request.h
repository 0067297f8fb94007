#pragma once

#include <atomic>

namespace star {

/// Asks whatever runs ahead of SystemC to return to it soon, and for good. A signal handler may
/// make it.
class StopRequest {
 public:
  static void make() { flag.store(true, std::memory_order_relaxed); }
  static bool made() { return flag.load(std::memory_order_relaxed); }

 private:
  static inline std::atomic<bool> flag = false;
};

}  // namespace star
