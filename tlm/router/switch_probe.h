#pragma once

#include "star/channel/link_config.h"
#include "star/message/package.h"
#include "star/router/defence.h"

namespace star {

/// Watches a switch, and changes nothing.
class SwitchProbe {
 public:
  virtual ~SwitchProbe() = default;

  /// `route` is the port within the plane, or RoutingTable::kNoRoute.
  virtual void routed(PortId input, const Package& package, unsigned route, Cycle now) = 0;

  /// The head of a queue has got this port in place of that.
  virtual void steered(PortId /*input*/, unsigned /*route*/, Cycle /*now*/) {}

  virtual void queue_changed(PortId input, unsigned vc, unsigned size, Cycle now) = 0;
  virtual void granted(PortId input, PortId output, const Package& package, Cycle now) = 0;
  virtual void defended(PortId input, Defence defence, Cycle now) = 0;
};

}  // namespace star
