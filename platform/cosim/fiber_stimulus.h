#pragma once

#include <vector>

#include "star/channel/bundle_map.h"
#include "star/channel/fiber.h"

namespace star {

/// A frame, with the fibers that it is on. None is a loss of signal.
struct LitFrame {
  FiberFrame frame;
  unsigned fibers = 0;
  Cycle entered = 0;
};

/// Random faults of every kind on both directions of a link, for an episode of `length` clocks.
/// Some episodes also get errors that no check sees: miscorrected contexts and false link words.
class FiberStimulus {
 public:
  FiberStimulus(const LinkConfig& link, const std::vector<LinkEnd>& ends, Cycle length,
                RandomStream& random);

  /// For each physical channel and clock, in order: what arrives of a frame.
  LitFrame pass(PortId physical, LitFrame sent);

 private:
  Fault any_fault(Cycle length, Cycle timeout);
  void forge(FiberFrame& frame);

  RandomStream& random_;
  const double forgery_;
  std::vector<Fiber> fibers_;
};

}  // namespace star
