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
  /// Null in a process that `starvp run` did not start, and in one forked from a rank.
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

  /// read_clock() is the same, for a time that the program gets to see.
  Time now() const { return mailbox_.now; }
  Time read_clock();

  void post(const Command& command);
  void sleep_until(Time time);

  /// Blocks until the wait is met or its time is up.
  void wait(Wait wait);

  /// After a look at an event queue or counter that found nothing new. Says whether the platform
  /// has run meanwhile, so that a second look is worth it.
  bool poll_failed(ptl_handle_any_t handle);
  void poll_succeeded() { note_progress(); }

  /// For a signal handler: lets the platform run until the NIC writes to this process.
  void wait_for_write();

  /// Changes with every call, and is odd during one.
  std::uint64_t call_count() const { return call_count_; }

  /// The shared memory that is free for event rings and counters.
  void* arena() const;
  static std::size_t arena_size();

 private:
  /// A run of polls that found nothing.
  struct Polls {
    Time since = kNever;
    Time last_start = 0;     ///< Where time can be wound back to: nothing since was observable.
    unsigned unsynced = 0;   ///< Answered without asking the platform.
    bool disturbed = false;  ///< The program did something else after the last one.
    bool timed = false;      ///< It read a clock, so it may be waiting for a time.
  };

  PlatformLink(Mailbox& mailbox, int doorbell, int answer)
      : mailbox_(mailbox), doorbell_(doorbell), answer_(answer) {}
  static PlatformLink* attach();
  void sync();
  void note_progress();

  Mailbox& mailbox_;
  const int doorbell_;
  const int answer_;
  std::recursive_mutex mutex_;
  std::atomic<std::uint64_t> call_count_ = 0;
  const char* call_ = "";
  Polls polls_;
};

}  // namespace star
