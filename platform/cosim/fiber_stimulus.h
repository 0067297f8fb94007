#pragma once

#include <vector>

#include "star/channel/bundle_map.h"
#include "star/channel/fiber.h"

#include "platform/cosim/link_episode.h"

namespace star {

/// A frame, with the fibers that it is on. None is a loss of signal.
struct LitFrame {
  FiberFrame frame;
  unsigned fibers = 0;
  Cycle entered = 0;
};

/// Random faults of every kind on both directions of a link, for one episode.
class FiberStimulus {
 public:
  FiberStimulus(const LinkEpisode& episode, const std::vector<LinkEnd>& ends, RandomStream& random);

  /// For each physical channel and clock, in order: makes of a frame what arrives of it.
  void pass(PortId physical, LitFrame& lit);

 private:
  Fault any_fault(Cycle length, Cycle timeout);

  RandomStream& random_;
  std::vector<Fiber> fibers_;
  std::vector<unsigned> lit_;  ///< The fibers of each that had light in the clock before.
};

}  // namespace star
