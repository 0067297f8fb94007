#pragma once

#include <array>
#include <cstdint>

#include "star/channel/fiber_frame.h"
#include "star/support/time.h"

/// The outgoing message buffer: scrambles a frame and spreads it over the fibers that are lit.
/// A run needs this only where a fiber is stuck. Any other frame comes out of the far descrambler
/// as it went in, with the bits flipped that were hit.
namespace star::omb {

/// What one fiber sends in a clock, bit 0 first. On more than two fibers it sends less, and slower.
inline constexpr unsigned kFiberBits = kTrainingBits + kFrameBits / kLeastFibers;
using FiberWords = std::array<std::uint64_t, (kFiberBits + 63) / 64>;
using Wires = std::array<FiberWords, kFibers>;

/// The bits that are inverted in the frame that enters the fibers in clock `entered`.
FiberFrame scrambler_key(Cycle entered);

/// Frame bit b travels on fiber b mod `fibers`. Fibers that are not lit carry zeros.
Wires spread(FiberFrame frame, unsigned fibers, Cycle entered);

/// Undoes spread().
FiberFrame gather(const Wires& wires, unsigned fibers, Cycle entered);

/// A bit for each of the lit fibers whose training sequence is whole.
unsigned trained(const Wires& wires, unsigned fibers);

}  // namespace star::omb
