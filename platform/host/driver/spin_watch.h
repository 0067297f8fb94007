#pragma once

namespace star {

/// From now on, lets the platform run when the calling thread seems to spin on plain memory.
///
/// A timer on the thread's CPU time samples it while it makes no call. If its registers and stack
/// keep coming back to the same few states, it spins, and may be found stuck. If it is only silent
/// for HostConfig::spin_timeout, it may be counting its turns; it is then never found stuck.
/// A rank with several threads is left to ThreadWatch.
void watch_for_spins();

}  // namespace star
