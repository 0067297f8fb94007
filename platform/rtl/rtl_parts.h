#pragma once

#include <memory>
#include <utility>
#include <vector>

#include "star/fabric/fabric.h"

#include "platform/rtl/rtl_config.h"
#include "platform/rtl/rtl_results.h"

namespace star {

class RtlPart;
class RunningBlock;

/// All the RTL of a run.
class RtlParts {
 public:
  /// Before the fabric's first clock. No place may have a misfit.
  /// Throws std::invalid_argument if this program was built without the RTL of one.
  RtlParts(Fabric& fabric, const std::vector<RtlPlace>& places);
  RtlParts(const RtlParts&) = delete;
  RtlParts& operator=(const RtlParts&) = delete;
  ~RtlParts();

  /// Each with whether it is a shadow.
  std::vector<std::pair<RunningBlock*, bool>> blocks() const;

  /// After the fabric's last clock, and before its counts are read.
  RtlResults finish();

 private:
  struct Placed {
    std::unique_ptr<RtlPart> part;
    bool shadow;
  };

  std::vector<Placed> parts_;
};

}  // namespace star
