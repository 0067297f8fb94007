#include "platform/rtl/end_block.h"

#include "star/fabric/fabric.h"

#include "platform/cosim/link_wiring.h"
#include "platform/rtl/lanes.h"

namespace star {
namespace {

LinkPins::Names lane_names(unsigned count) {
  LinkPins::Names names;
  for (unsigned lane = 0; lane < count; ++lane) names.push_back(LinkConfig().channel_name(lane));
  return names;
}

}  // namespace

EndBlock::EndBlock(Fabric& fabric, const Direction& outwards)
    : LinkPins{lane_names(Lanes::kChannels), lane_names(Lanes::kPhysicals)},
      RunningBlock(outwards.name(), "bundle", fabric.config().seed, inputs(), outputs()),
      signals(fabric.stand_ins().tap(outwards.from)) {
  drive_settings(*this, fabric.config().link_of(outwards));
  reset();
}

}  // namespace star
