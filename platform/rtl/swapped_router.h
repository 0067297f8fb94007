#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "platform/rtl/doze.h"
#include "platform/rtl/router_block.h"
#include "platform/rtl/rtl_part.h"

namespace star {

/// A bundle_switch in place of a router's model. All its counts come from its pins.
class SwappedRouter : public RtlPart, private RouterStandIn {
 public:
  SwappedRouter(Fabric& fabric, unsigned router, const std::string& name);

  std::vector<RunningBlock*> blocks() override { return {&block_}; }
  void finish() override;

 private:
  /// What tells news from a repetition.
  struct Memory {
    LastReports heard;
    LastReports reported;
    unsigned levels = 0;
    std::uint32_t open_vcs = 0;  ///< Those on which the last arrival did not end a packet.
  };

  void clock(Cycle now) override;
  Cycle next_clock(Cycle now) const override;
  const Counts& counts() const override { return counts_; }

  bool note_inputs();
  void step(Cycle now);
  void give_outputs();
  void count_defences();

  const unsigned vcs_;
  const Cycle packet_timeout_;
  RouterBlock block_;
  Doze doze_;
  std::vector<Memory> memories_;  ///< As the block's ports.
  Cycle last_news_ = 0;
  Cycle now_ = 0;
  std::uint64_t arrivals_ = 0;
  std::array<std::array<std::uint16_t, SwitchPins::kPlanes>, kDefences> counters_{};
  Counts counts_;
};

}  // namespace star
