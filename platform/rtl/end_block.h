#pragma once

#include <string>

#include "star/fabric/stand_ins.h"

#include "platform/cosim/link_pins.h"
#include "platform/rtl/running_block.h"

namespace star {

class Fabric;

/// A bundle_end at one end of a link in a fabric, with its settings.
/// It takes packages with their contexts, as at a router.
class EndBlock : private LinkPins, public RunningBlock {
 public:
  /// At the `from` end, and named for that direction.
  EndBlock(Fabric& fabric, const Direction& outwards);

  LinkPins& pins() { return *this; }
  const LinkPins& pins() const { return *this; }

  /// By the model's channel.
  const BundleSignals signals;
};

}  // namespace star
