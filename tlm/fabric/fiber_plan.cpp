#include "star/fabric/fiber_plan.h"

#include <algorithm>

namespace star {

FiberPlan::FiberPlan(const FabricConfig& config) : seed_(config.seed) {
  for (const PlacedFault& placed : config.faults) {
    (placed.direction ? by_sender_[sender_of(*placed.direction)] : everywhere_).push_back(&placed);
  }
  for (auto& [sender, faults] : by_sender_) {
    faults.insert(faults.end(), everywhere_.begin(), everywhere_.end());
    std::sort(faults.begin(), faults.end());
  }
}

std::optional<Fiber> FiberPlan::fiber(const Direction& direction, const LinkConfig& link,
                                      unsigned channel) const {
  if (channel >= link.channels() && !link.has_spares()) return std::nullopt;
  const auto own = by_sender_.find(sender_of(direction));
  const Faults& faults = own == by_sender_.end() ? everywhere_ : own->second;
  const auto covers = [&](const PlacedFault* placed) {
    return placed->channel.value_or(channel) == channel && placed->fault.can_strike(link);
  };
  if (link.ber == 0 && std::none_of(faults.begin(), faults.end(), covers)) return std::nullopt;
  Fiber fiber(link.ber, seed_, direction.name() + "." + link.channel_name(channel), link.serial);
  for (const PlacedFault* placed : faults) {
    if (covers(placed)) fiber.add(placed->fault);
  }
  return fiber;
}

}  // namespace star
