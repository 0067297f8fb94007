#pragma once

#include "platform/rtl/router_block.h"
#include "platform/rtl/rtl_part.h"

namespace star {

/// A bundle_switch beside a router's model, with the same inputs. It stops at its first mismatch.
class ShadowedRouter : public RtlPart, private Clocked {
 public:
  ShadowedRouter(Fabric& fabric, unsigned router, const std::string& name);

  std::vector<RunningBlock*> blocks() override { return {&block_}; }

 private:
  void clock(Cycle now) override;
  Cycle next_clock(Cycle now) const override { return block_.mismatch() ? kNever : now; }

  void expect_idle(Cycle now);

  const unsigned vcs_;
  const SwitchBank& model_;
  RouterBlock block_;
  SwitchOutputs expected_;                       ///< In the next clock.
  decltype(SwitchOutputs::counters) counted_{};  ///< They show a clock later still.
};

}  // namespace star
