#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "star/channel/fiber.h"
#include "star/fabric/fabric_config.h"

namespace star {

/// Which noise and which faults each physical channel of a fabric has.
class FiberPlan {
 public:
  /// The settings must outlive it.
  explicit FiberPlan(const FabricConfig& config);

  /// `link` is the direction's. Gives nothing if no error can happen there.
  std::optional<Fiber> fiber(const Direction& direction, const LinkConfig& link,
                             unsigned channel) const;

 private:
  using Sender = std::tuple<BundlePort::Kind, unsigned, unsigned>;
  using Faults = std::vector<const PlacedFault*>;

  static Sender sender_of(const Direction& direction) {
    return {direction.from.kind, direction.from.instance, direction.from.port};
  }

  const std::uint64_t seed_;
  Faults everywhere_;
  std::map<Sender, Faults> by_sender_;  ///< With those too, in the order given.
};

}  // namespace star
