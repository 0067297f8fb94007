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
    const char* const outer_;  ///< The call that a signal handler has interrupted, if any.
  };

  /// Only the main thread and those that have called Portals spend the rank's time, and none does
  /// in a signal handler that has interrupted a call.
  static bool is_own_thread();

  Time now() const { return mailbox_.now; }
  Time longest_silence() const { return mailbox_.longest_silence(); }

  void post(const Command& command);

  /// Blocks until the wait is met or its time is up. No other thread gets the link meanwhile.
  void wait(const Wait& wait);

  /// As wait(), but other threads may make calls meanwhile, and it may then end early. The thread
  /// can be cancelled here.
  void wait_aside(const Wait& wait);

  /// Ends the waits that stand aside.
  void wake_others();

  /// After a look for news that found none: a poll, a reading of a clock, a yield. Says whether
  /// the platform has run meanwhile, so that a second look is worth it. Other threads may have too.
  bool look_failed(Wait::Reason reason, ptl_handle_any_t handle = PTL_INVALID_HANDLE);

  /// Ends a run of such looks.
  void note_progress();

  /// For a signal handler: as wait(), unless a call is under way.
  void wait_between_calls(const Wait& wait);

  /// Changes with every call, and is odd during one if the rank has one thread.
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

  PlatformLink(Mailbox& mailbox, int doorbell, int buzzer)
      : mailbox_(mailbox), doorbell_(doorbell), buzzer_(buzzer) {}
  static PlatformLink* attach();
  void lock();
  void unlock();
  void enter();
  void count_call();
  void ring() const;
  void sync();
  void park(const Wait& wait, bool blocks);

  Mailbox& mailbox_;
  const int doorbell_;
  const int buzzer_;
  std::mutex mutex_;
  std::atomic<std::uint64_t> call_count_ = 0;
  pid_t last_thread_ = mailbox_.pid;
  bool has_posted_ = false;
  Looks looks_;
};

}  // namespace star
