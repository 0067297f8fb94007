#include "testbench/campaign/verdict.h"

#include <algorithm>
#include <set>

#include <fmt/core.h>

namespace star {
namespace {

/// At this bit error rate and above, eight replays in a row may well fail.
constexpr double kHopeless = 0.005;

class PathFinder {
 public:
  explicit PathFinder(const Fabric& fabric)
      : config_(fabric.config()), link_(config_.link), steps_(fabric.recoveries()) {}

  const std::vector<NamedRecovery>& steps() const { return steps_; }

  bool has_path(const NamedRecovery& down) const {
    const Direction back{down.direction.to, down.direction.from};
    const Cycle now = down.recovery.detected;
    // Acknowledgements need the opposite direction.
    return carries(down.direction, down.channel, now) && carries(back, down.channel, now) &&
           reports(back, now) &&
           (down.recovery.cause != Recovery::Cause::kSilence || reports(down.direction, now));
  }

 private:
  /// Whether a fault that lasts has struck, of those that spoil `extra_fibers`.
  bool broken(const Direction& direction, unsigned physical, unsigned extra_fibers,
              Cycle now) const {
    return std::any_of(
        config_.faults.begin(), config_.faults.end(), [&](const PlacedFault& placed) {
          const Fault& fault = placed.fault;
          if (placed.direction.value().name() != direction.name() || placed.channel != physical ||
              fault.at > now || fault.duration != kNever) {
            return false;
          }
          return fault.kind == Fault::Kind::kCut ||
                 (fault.kind == Fault::Kind::kStuck && fault.fiber < kLeastFibers + extra_fibers) ||
                 (fault.kind == Fault::Kind::kDegrade && fault.ber.at(extra_fibers) >= kHopeless);
        });
  }

  bool carries(const Direction& direction, unsigned channel, Cycle now) const {
    const unsigned spare = link_.spare_of(channel);
    const bool taken = std::any_of(steps_.begin(), steps_.end(), [&](const NamedRecovery& step) {
      return step.recovery.on_spare && step.channel != channel &&
             link_.spare_of(step.channel) == spare && step.direction.name() == direction.name();
    });
    const unsigned top = link_.most_extra_fibers();
    return !broken(direction, channel, top, now) || (!taken && !broken(direction, spare, top, now));
  }

  bool reports(const Direction& direction, Cycle now) const {
    const std::array control = {link_.task_channel(), link_.request_channel(),
                                link_.control_spare()};
    return std::any_of(control.begin(), control.end(), [&](unsigned physical) {
      return !broken(direction, physical, link_.most_extra_fibers(), now);
    });
  }

  const FabricConfig& config_;
  const LinkConfig& link_;
  const std::vector<NamedRecovery> steps_;
};

}  // namespace

Verdict judge(const TrafficRun& run) {
  using Kind = Verdict::Kind;
  if (!run.fabric.drained()) return {Kind::kBroken, "the fabric hangs"};
  if (run.fabric.errors().escaped != 0) return {Kind::kSecdedMissed};

  const PathFinder finder(run.fabric);
  std::set<unsigned> lossy = run.traffic.scoreboard().awaited_channels();
  bool any_down = false;
  for (const NamedRecovery& step : finder.steps()) {
    if (step.recovery.action != Recovery::Action::kDown) continue;
    if (finder.has_path(step)) {
      return {Kind::kBroken, fmt::format("{}.{} went down with a path left", step.direction.name(),
                                         run.fabric.config().link.channel_name(step.channel))};
    }
    any_down = true;
    lossy.erase(step.channel);
  }
  const MessageCounts& counts = run.traffic.counts();
  if (counts.corrupted + counts.duplicated + counts.reordered != 0) {
    return {Kind::kBroken, "messages were corrupted, duplicated or reordered"};
  }
  if (!lossy.empty()) return {Kind::kBroken, "a channel that is up lost messages"};
  return {any_down ? Kind::kNoPath : Kind::kFlawless};
}

}  // namespace star
