#pragma once

#include <algorithm>
#include <optional>

#include "platform/host/driver/driver.h"

namespace star {

/// Whether all handles name objects of one NI.
template <typename Objects>
bool all_live(const Objects& objects, const ptl_handle_any_t* handles, unsigned size) {
  return handles != nullptr && size != 0 &&
         std::all_of(handles, handles + size, [&](ptl_handle_any_t handle) {
           return objects.count(handle) != 0 && ni_of(handle) == ni_of(handles[0]);
         });
}

/// What a call looks at, and for how long.
struct Poll {
  Wait::Reason reason;
  const ptl_handle_any_t* handles;
  unsigned size;
  std::optional<ptl_time_t> timeout;  ///< None for a plain read, which PtlAbort leaves alone.
};

/// Calls `look` until it gives a status other than `nothing`, or the timeout is over. `watches`
/// gives what would show a change to the first object; if there are more, any change will do.
template <typename Objects, typename Look, typename Watches>
int look_until(Driver& driver, const Objects& objects, const Poll& poll, int nothing, Look&& look,
               Watches&& watches) {
  // A thread that comes late to an abort may find its objects freed already.
  const auto aborted = [&] { return driver.aborted && poll.timeout; };
  if (aborted()) return PTL_ABORTED;
  if (!all_live(objects, poll.handles, poll.size)) return PTL_ARG_INVALID;
  DriverLink& link = driver.link;
  Driver::Waiter waiter;
  waiter.handles = poll.handles;
  waiter.size = poll.size;
  driver.waiters.push_back(waiter);
  const auto look_again = [&]() -> int {
    if (aborted()) return PTL_ABORTED;
    return waiter.interrupted ? PTL_INTERRUPTED : look();
  };

  int status = look();
  const ptl_time_t timeout = poll.timeout.value_or(0);
  if (status == nothing && timeout == 0) {
    if (link.look_failed(poll.reason, poll.handles[0])) status = look_again();
  } else if (status == nothing) {
    Wait wait;
    wait.reason = poll.reason;
    wait.handle = poll.handles[0];
    wait.objects = poll.size;
    if (poll.size > 1) wait.wake = Wait::Wake::kNotice;
    if (timeout != PTL_TIME_FOREVER) {
      wait.until = link.now() + timeout * kMillisecond;
      wait.rounds = 1;
    }
    while (status == nothing && link.now() < wait.until) {
      wait.watches = watches();  // Another thread may have taken the event that was waited for.
      link.wait_aside(wait);
      status = look_again();
    }
  }
  if (status != nothing) link.note_progress();
  return status;
}

}  // namespace star
