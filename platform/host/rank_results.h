#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "star/message/package.h"
#include "star/nic/list_statistics.h"

#include "platform/host/host_config.h"

namespace star {

struct RankResults {
  std::uint32_t inexact = 0;  ///< Bits of Inexact.
  bool used_portals = false;
  Time computed = 0;
  std::optional<Time> exited_at;
  NodeId node = 0;
  CountsByPortal portals{};
};

struct ProgramResults {
  Compute compute = Compute::kFree;  ///< That was used: free, too, if none was declared.
  double compute_scale = 1;
  std::vector<RankResults> ranks;
};

}  // namespace star
