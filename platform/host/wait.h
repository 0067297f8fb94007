#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "star/nic/command.h"
#include "star/support/time.h"

namespace star {

/// What a rank waits for when it hands over.
struct Wait {
  /// What ends it, besides `until`. Each includes those before it.
  enum class Wake : std::uint32_t {
    kWatches,
    kNotice,    ///< Any write by the NIC to the shared memory.
    kAnyWrite,  ///< Any write by the NIC.
  };

  /// For reports.
  enum class Reason : std::uint32_t {
    kSleep,
    kReply,
    kEvent,
    kCount,
    kClock,
    kYield,
    kSpin,
    kSilence
  };

  /// Met once the 64-bit word at `address`, in the shared memory, is at least `threshold`.
  struct Watch {
    Address address = 0;  ///< Zero for none.
    std::uint64_t threshold = 0;
  };

  using Watches = std::array<Watch, 2>;

  Reason reason = Reason::kSleep;
  Wake wake = Wake::kWatches;
  Watches watches{};
  Time until = kNever;
  Time last_deadline = 0;    ///< Of any of its threads, if it has several.
  std::uint32_t rounds = 0;  ///< What it counts towards HostConfig::stall_limit.
  std::uint32_t skips = 0;   ///< Not zero if `until` is later than the calls made would take.
  std::array<char, 24> call{};
  ptl_handle_any_t handle = PTL_INVALID_HANDLE;  ///< The first of `objects`.
  std::uint32_t objects = 1;
};

/// The threads that sleep until the platform next gives the turn back.
struct Parked {
  /// `blocks` is false for a round of polls. Reports name the wait that came first.
  void add(const Wait& next, bool blocks) {
    if (threads++ == 0) {
      wait = next;
    } else {
      wait.wake = std::max({wait.wake, next.wake, Wait::Wake::kNotice});
      wait.until = std::min(wait.until, next.until);
      wait.rounds |= next.rounds;
      wait.skips |= next.skips;
    }
    if (!blocks || next.until > kLatestTime) return;
    first_deadline = std::min(first_deadline, next.until);
    wait.last_deadline = std::max(wait.last_deadline, next.until);
  }

  std::uint32_t threads = 0;
  Wait wait;                     ///< Ends no later than any of theirs.
  Time first_deadline = kNever;  ///< Of a sleep or a timeout.
};

}  // namespace star
