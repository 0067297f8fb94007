#pragma once

#include <array>
#include <deque>
#include <vector>

#include "platform/cosim/link_wiring.h"
#include "platform/rtl/end_block.h"
#include "platform/rtl/lanes.h"
#include "platform/rtl/rtl_part.h"

namespace star {

/// A bundle_end beside the model of one end of a link, with the same inputs: its fibers bring what
/// the far end's model sent. It stops at its first mismatch.
class ShadowedEnd : public RtlPart, private Clocked {
 public:
  ShadowedEnd(Fabric& fabric, const Direction& outwards);

  std::vector<RunningBlock*> blocks() override { return {&block_}; }

 private:
  using Passages = std::array<Passage, Lanes::kPhysicals>;  ///< By lane.

  void clock(Cycle now) override;
  Cycle next_clock(Cycle now) const override { return block_.mismatch() ? kNever : now; }

  LinkClock record(Cycle now) const;
  Passages by_lane(const std::vector<const Passage*>& passages) const;
  void drive_fibers(Cycle now);

  const LinkTiming timing_;
  const Lanes lanes_;
  EndBlock block_;
  std::vector<const ChannelCore*> cores_;  ///< These three are by the model's channel.
  std::vector<const Passage*> outgoing_;
  std::vector<const Passage*> incoming_;
  std::deque<Passages> in_flight_;
  Passages decoding_{};  ///< What the RTL's pins had in the clock before.
  std::array<unsigned, Lanes::kPhysicals> trained_{};
  LinkClock previous_;
  LinkClock earlier_;
};

}  // namespace star
