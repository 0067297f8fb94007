#pragma once

#include <algorithm>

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

/// Calls `look` until it gives true or the timeout is over, and says which. `wait` describes a
/// change to the first object looked at; if there are more, any change will do.
template <typename Look>
bool look_until(PlatformLink& link, Look&& look, ptl_time_t timeout, Wait wait) {
  bool found = look();
  if (timeout == 0) {
    found = found || (link.look_failed(wait.reason, wait.handle) && look());
  } else {
    if (wait.objects > 1) wait.wake = Wait::Wake::kNotice;
    if (timeout != PTL_TIME_FOREVER) {
      wait.until = link.now() + timeout * kMillisecond;
      wait.rounds = 1;
    }
    while (!found && link.now() < wait.until) {
      link.wait(wait);
      found = look();
    }
  }
  if (found) link.note_progress();
  return found;
}

}  // namespace star
