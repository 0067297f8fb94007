#pragma once

#include <vector>

#include "platform/rtl/running_block.h"

namespace star {

/// A router or a link of a run, swapped for its RTL or shadowed by it.
class RtlPart {
 public:
  virtual ~RtlPart() = default;

  virtual std::vector<RunningBlock*> blocks() = 0;

  /// After the last clock.
  virtual void finish() {}
};

}  // namespace star
