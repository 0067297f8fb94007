#include "star/fabric/whole_recoveries.h"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace star {
namespace {

bool is_silence(const NamedRecovery& step) {
  return step.recovery.cause == Recovery::Cause::kSilence;
}

/// A decoder sees trouble a clock before the step is taken.
Cycle taken_at(const Recovery& step) {
  return step.detected + (step.cause == Recovery::Cause::kTimeout ? 0 : 1);
}

}  // namespace

std::vector<NamedRecovery> whole_recoveries(const FabricConfig& config,
                                            std::vector<NamedRecovery> steps) {
  const std::vector<Direction>& directions = config.topology.directions;
  const PortMap ports(config.topology, 1);
  std::vector<std::size_t> places(ports.size());
  for (std::size_t i = 0; i < directions.size(); ++i) places[ports.port(directions[i].to, 0)] = i;
  const auto channel_of = [&](const NamedRecovery& step) {
    return std::pair(places[ports.port(step.direction.to, 0)], step.channel);
  };
  const auto order = [&](const NamedRecovery& step) {
    return std::tuple(step.recovery.detected, channel_of(step), !is_silence(step));
  };
  std::stable_sort(steps.begin(), steps.end(),
                   [&](const auto& a, const auto& b) { return order(a) < order(b); });

  // A sender that notes a silence cannot see which lanes its receiver wants, across a border.
  std::map<std::pair<std::size_t, unsigned>, std::vector<const Recovery*>> earlier;
  for (NamedRecovery& step : steps) {
    const std::optional<SerialConfig> serial = config.link_of(step.direction).serial;
    if (!serial) continue;
    std::vector<const Recovery*>& own = earlier[channel_of(step)];
    if (!is_silence(step)) {
      own.push_back(&step.recovery);
      continue;
    }
    const auto last = std::find_if(own.rbegin(), own.rend(), [&](const Recovery* other) {
      return taken_at(*other) < step.recovery.detected;
    });
    step.recovery.lanes = last == own.rend() ? serial->lanes : (*last)->lanes;
    step.recovery.half_rate = last != own.rend() && (*last)->half_rate;
  }
  return steps;
}

}  // namespace star
