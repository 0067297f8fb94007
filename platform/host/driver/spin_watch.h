#pragma once

namespace star {

/// From now on, lets the platform run whenever the calling thread spins on plain memory.
///
/// A timer on the thread's CPU time samples its registers and the top of its stack. A computation
/// never passes through the same state twice, and a spin does little else. So a long computation
/// still costs no simulated time, and leaves the run exact.
void watch_for_spins();

}  // namespace star
