#include "platform/rtl/shadowed_router.h"

#include <utility>

#include "star/fabric/fabric.h"

#include "platform/cosim/switch_wiring.h"

namespace star {

ShadowedRouter::ShadowedRouter(Fabric& fabric, unsigned router, const std::string& name)
    : vcs_(fabric.config().router.vcs),
      model_(fabric.stand_ins().switches()),
      block_(fabric, router, name) {
  fabric.stand_ins().watch(*this);
  expect_idle(0);
}

void ShadowedRouter::clock(Cycle now) {
  if (block_.mismatch()) return;
  block_.take_signals();
  expect_outputs(block_.pins(), expected_);
  block_.drive(now);
  block_.compare(now);
  block_.rise();

  expect_idle(now + 1);
  expected_.counters = std::exchange(counted_, {});
  for (const auto& [id, lane, signals] : block_.ports()) {
    expected_.lanes[lane] = {signals->granted, signals->reported};
    counted_[lane / SwitchPins::kPorts] += model_.defences(id);
  }
}

/// This holds on in the planes that the platform does not use.
void ShadowedRouter::expect_idle(Cycle now) {
  expected_.lanes.fill({std::nullopt, {0, static_cast<std::uint8_t>(now % vcs_), true}});
}

}  // namespace star
