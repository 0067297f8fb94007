#pragma once

#include "platform/host/wait.h"

namespace star {

/// What the driver needs of the rank that it runs in: its time, and the way to its NIC.
class DriverLink {
 public:
  /// Holds the link for the length of one call from the program, and charges for the call.
  class Call {
   public:
    Call(DriverLink& link, const char* name) : link_(link), outer_(link.begin_call(name)) {}
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call() { link_.end_call(outer_); }

   private:
    DriverLink& link_;
    const char* const outer_;  ///< The call that a signal handler has interrupted, if any.
  };

  virtual ~DriverLink() = default;

  virtual Time now() const = 0;
  virtual void post(const Command& command) = 0;

  /// Blocks until the wait is met or its time is up. No other thread gets the link meanwhile.
  virtual void wait(const Wait& wait) = 0;

  /// As wait(), but other threads may make calls meanwhile, and it may then end early. The thread
  /// can be cancelled here.
  virtual void wait_aside(const Wait& wait) = 0;

  /// Ends the waits that stand aside.
  virtual void wake_others() = 0;

  /// After a look for news that found none: a poll, a reading of a clock, a yield. Says whether
  /// the platform has run meanwhile, so that a second look is worth it. Other threads may have too.
  virtual bool look_failed(Wait::Reason reason, ptl_handle_any_t handle) = 0;

  /// Ends a run of such looks.
  virtual void note_progress() = 0;

 private:
  /// Gives what end_call() is to get.
  virtual const char* begin_call(const char* name) = 0;
  virtual void end_call(const char* outer) = 0;
};

}  // namespace star
