#pragma once

#include <cstddef>
#include <cstdint>

#include "star/channel/link_config.h"
#include "star/message/package.h"
#include "star/support/zeroed_array.h"

namespace star {

/// Where a packet goes from a router's input.
struct RouteStep {
  PortId output;
  unsigned vc;
};

/// Remembers the steps that depend on the input, the VC and the destination alone. All channels
/// share them. In a fabric so large that they would not stay in the cache, it remembers nothing.
class KnownSteps {
 public:
  KnownSteps() = default;
  KnownSteps(std::size_t ports_per_channel, std::size_t vcs, std::size_t nodes)
      : ports_(ports_per_channel),
        vcs_(vcs),
        nodes_(ports_per_channel * vcs * nodes <= kMost && ports_per_channel <= kFar ? nodes : 0),
        steps_(ports_per_channel * vcs * nodes_) {}

  /// Says whether it knows.
  bool find(PortId input, unsigned vc, NodeId destination, RouteStep& step) const {
    if (destination >= nodes_) return false;
    const int packed = steps_[index(input, vc, destination)];
    step = {input + (packed >> kVcBits), packed % kMaxVcs};
    return packed != 0;
  }

  /// No step turns back, so none is packed as zero.
  void add(PortId input, unsigned vc, NodeId destination, RouteStep step) {
    if (destination >= nodes_) return;
    steps_[index(input, vc, destination)] =
        static_cast<std::int16_t>((step.output - input) << kVcBits | step.vc);
  }

 private:
  static constexpr std::size_t kMost = std::size_t{1} << 22;
  static constexpr std::size_t kFar = std::size_t{1} << (15 - kVcBits);

  std::size_t index(PortId input, unsigned vc, NodeId destination) const {
    return (input % ports_ * vcs_ + vc) * nodes_ + destination;
  }

  PortId ports_ = 0;
  std::size_t vcs_ = 0;
  std::size_t nodes_ = 0;
  ZeroedArray<std::int16_t> steps_;  ///< The output less the input, above the VC.
};

}  // namespace star
