#pragma once

#include <array>
#include <csignal>
#include <cstddef>
#include <vector>

namespace star {

/// While it lives, a crash within a Coroutine ends only that fiber, and one within copy() only the
/// copy. There can be one at a time.
class CrashGuard {
 public:
  CrashGuard();
  CrashGuard(const CrashGuard&) = delete;
  CrashGuard& operator=(const CrashGuard&) = delete;
  ~CrashGuard();

  /// Gives false for a bad address.
  static bool copy(void* to, const void* from, std::size_t bytes);

 private:
  static constexpr std::array kSignals = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};

  std::vector<char> handler_stack_;
  stack_t stack_before_{};
  std::array<struct sigaction, kSignals.size()> actions_before_{};
};

}  // namespace star
