#pragma once

#include <string>

#include "platform/traffic/histogram.h"

namespace star {

struct JobResults {
  std::string name;
  double accepted_load = 0;  ///< For each data channel of each node that sends.
  Histogram latencies;       ///< Of packets, to their last messages.
  bool saturated = false;    ///< Its sources ended far behind what they were to send.
  Cycle oldest_unsent = 0;   ///< How long that packet had waited when the sources stopped.
};

}  // namespace star
