#pragma once

// The memory that a rank shares with the platform. Only one of the two runs at a time: each hands
// over to the other with a byte on a pipe, so the memory needs no locks.

#include <sys/types.h>

#include <array>
#include <cstddef>
#include <cstdint>

#include "star/nic/command.h"
#include "star/support/time.h"

namespace star {

inline constexpr const char* kMailboxVariable = "STARVP_MAILBOX_FD";
inline constexpr const char* kDoorbellVariable = "STARVP_DOORBELL_FD";  ///< To the platform.
inline constexpr const char* kAnswerVariable = "STARVP_ANSWER_FD";      ///< To the rank.

/// The Mailbox comes first; the driver puts event rings and counters in the rest.
/// Pages that are never touched cost nothing.
inline constexpr std::size_t kSharedBytes = std::size_t{1} << 30;

/// What a rank waits for when it hands over.
struct Wait {
  /// What ends it, besides `until`.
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

  Reason reason = Reason::kSleep;
  Wake wake = Wake::kWatches;
  std::array<Watch, 2> watches{};
  Time until = kNever;
  std::uint32_t rounds = 0;  ///< What it counts towards HostConfig::stall_limit.
  std::uint32_t skips = 0;   ///< Not zero if `until` is later than the calls made would take.
  std::array<char, 24> call{};
  ptl_handle_any_t handle = PTL_INVALID_HANDLE;  ///< The first of `objects`.
  std::uint32_t objects = 1;
};

struct Mailbox {
  /// Changes with the layout of anything in the shared memory, Command included.
  static constexpr std::uint64_t kVersion = 1;

  struct Posted {
    Time at;
    Command command;
  };

  std::uint64_t version = kVersion;
  Time call_time = 0;
  Time spin_timeout = 0;
  Time synced = 0;  ///< The time up to which the shared memory is current.
  Time now = 0;     ///< The rank's own time, which runs ahead.

  pid_t pid = 0;              ///< Of the process that uses the NIC, which may be the rank's child.
  Address base = 0;           ///< Where that process has mapped this.
  std::uint32_t inexact = 0;  ///< Not zero once real time has had a say in simulated time.
  Wait wait;
  std::uint32_t posted_count = 0;
  std::array<Posted, 256> posted;
};

}  // namespace star
