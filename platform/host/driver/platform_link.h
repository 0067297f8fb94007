#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>

#include "platform/host/mailbox.h"

namespace star {

/// A rank's side of the mailbox: its simulated time, its commands, and hand-overs to the platform.
/// The rank runs ahead of the platform, and hands over only when it must wait or has got too far.
class PlatformLink {
 public:
  /// Null in a process that `starvp run` did not start, and in a helper that a rank started.
  static PlatformLink* get();

  /// Holds the link for the length of one call from the program, and charges for the call.
  class Call {
   public:
    Call(PlatformLink& link, const char* name);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

   private:
    PlatformLink& link_;
    std::lock_guard<std::recursive_mutex> lock_;
  };

  /// Only the thread that last made a Portals call, or else the main one, spends the rank's time.
  bool is_own_thread() const;

  Time now() const { return mailbox_.now; }
  bool inexact() const { return mailbox_.inexact != 0; }
  Time spin_timeout() const { return mailbox_.spin_timeout; }

  void post(const Command& command);

  /// Blocks until the wait is met or its time is up.
  void wait(Wait wait);

  /// After a look for news that found none: a poll, a reading of a clock, a yield. Says whether
  /// the platform has run meanwhile, so that a second look is worth it.
  bool look_failed(Wait::Reason reason, ptl_handle_any_t handle = PTL_INVALID_HANDLE);

  /// Ends a run of such looks.
  void note_progress();

  /// For a signal handler: as wait(), unless a call is under way.
  void wait_between_calls(const Wait& wait);

  /// Changes with every call, and is odd during one.
  std::uint64_t call_count() const { return call_count_; }

  /// The shared memory that is free for event rings and counters.
  void* arena() const;
  static std::size_t arena_size();

 private:
  /// A run of looks that found nothing.
  struct Looks {
    std::uint64_t count = 0;
    unsigned unsynced = 0;  ///< The latest, which were answered without asking the platform.
    Time first_unsynced = 0;
    bool observed = false;  ///< The program has since done something that fixes its time.
    Time skipping_since = 0;
  };

  PlatformLink(Mailbox& mailbox, int doorbell, int answer)
      : mailbox_(mailbox), doorbell_(doorbell), answer_(answer) {}
  static PlatformLink* attach();
  void sync();

  Mailbox& mailbox_;
  const int doorbell_;
  const int answer_;
  std::recursive_mutex mutex_;
  std::atomic<std::uint64_t> call_count_ = 0;
  std::atomic<pid_t> thread_ = mailbox_.pid;
  const char* call_ = "";
  bool has_posted_ = false;
  Looks looks_;
};

}  // namespace star
