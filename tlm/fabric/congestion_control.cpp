#include "star/fabric/congestion_control.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "star/fabric/control_message.h"
#include "star/support/require.h"

namespace star {
namespace {

constexpr double kFastestRise = 1.25;  ///< Of a share, in an epoch.
constexpr double kSaturated = 0.97;    ///< Beyond this, the load that is offered cannot be seen.
constexpr double kWorthTelling = 0.03;
constexpr Cycle kEpochsInLease = 8;
constexpr double kGapParts = 256;

}  // namespace

CongestionControl::CongestionControl(const CongestionConfig& config, Fabric& fabric, unsigned vc)
    : config_(config),
      ports_(fabric.nodes()),
      capacities_(fabric.config().topology.nodes),
      layout_(fabric.config().context),
      sides_(std::size_t{ports_.nodes()} * fabric.config().link.data_channels),
      throttled_(fabric.config().topology.nodes) {
  require_range("congestion.target", config.target, CongestionConfig::kLeastTarget,
                CongestionConfig::kMostTarget);
  require_range("congestion.interval", config.interval, CongestionConfig::kLeastInterval,
                CongestionConfig::kMostInterval);
  ports_.attach(*this, vc, 1);
  for (const ServiceClass& own : fabric.config().router.classes) {
    for (unsigned each = 0; each < kMaxVcs; ++each) {
      if (field(own.vcs, each, 1) != 0) weights_[each] = own.weight;
    }
  }
  for (const Direction& direction : fabric.config().topology.directions) {
    if (!direction.to.is_node()) continue;
    capacities_[direction.to.instance] =
        1 / LinkTiming(fabric.config().link_of(direction)).message_clocks;
  }
}

bool CongestionControl::admit(Lane lane, NodeId destination, unsigned messages, Cycle now) {
  if (lane >= sides_.size()) return true;
  auto& paces = sides_[lane].paces;
  const auto found = paces.find(destination);
  if (found == paces.end()) return true;
  Pace& pace = found->second;
  if (now >= pace.until) {
    paces.erase(found);
    return true;
  }
  const auto time = static_cast<double>(now);
  if (pace.next <= time) {
    pace.next = std::max(pace.next, time - 1) + pace.gap * messages;
    return true;
  }
  throttled_[ports_.node(lane)] = true;
  const Cycle due = std::min<Cycle>(std::ceil(pace.next), pace.until);
  if (std::exchange(pace.woken_for, due) != due) ports_.wake(lane, due);
  return false;
}

/// Long enough for each source that is paced to be heard twice.
Cycle CongestionControl::epoch_length(const Side& side) const {
  return std::max<Cycle>(config_.interval, side.share == 0 ? 4.0 * side.longest_packet
                                                           : 2 * side.longest_packet / side.share);
}

void CongestionControl::count(Lane lane, unsigned vc, NodeId source, unsigned messages,
                              unsigned packet, Cycle now) {
  if (lane >= sides_.size() || source >= throttled_.size()) return;
  Side& side = sides_[lane];
  side.arrived += messages;
  side.longest_packet = std::max(side.longest_packet, packet);
  side.sources[source].heard_in = side.epoch;
  side.sources[source].weight = weights_[vc];
  if (now - side.epoch >= epoch_length(side)) end_epoch(side, capacities_[ports_.node(lane)], now);
  if (side.share == 0) return;

  Source& known = side.sources[source];
  const double share = side.share * known.weight;
  if (now < known.tell_again && std::abs(known.told - share) < kWorthTelling * share) {
    return;
  }
  const Cycle lease = kEpochsInLease * epoch_length(side);
  known.told = share;
  known.tell_again = now + lease / 4;
  side.notices.push() = {source, static_cast<float>(1 / share),
                         static_cast<std::uint32_t>(std::min<Cycle>(lease, ~std::uint32_t{0}))};
  ports_.wake(lane, now + 1);
}

/// While the buffers on the way drain, the channel stays full whatever the share. A lower one would
/// overshoot on long links, and swing. Nor is a source forgotten then: the nearer crowd it out.
void CongestionControl::end_epoch(Side& side, double capacity, Cycle now) const {
  const double load = static_cast<double>(side.arrived) / static_cast<double>(now - side.epoch);
  const double target = config_.target * capacity;
  const bool saturated = load >= kSaturated * capacity;
  if (!saturated || side.share == 0) {
    for (auto source = side.sources.begin(); source != side.sources.end();) {
      source =
          source->second.heard_in == side.epoch ? std::next(source) : side.sources.erase(source);
    }
  }
  double weights = 0;
  for (const auto& [node, source] : side.sources) weights += source.weight;
  const double equal = target / weights;
  if (side.share == 0 || saturated) {
    side.share = load > target && side.sources.size() > 1 ? equal : 0;
  } else {
    side.share = std::max(equal, side.share * std::min(target / load, kFastestRise));
    if (side.share >= target) side.share = 0;
  }
  side.epoch = now;
  side.arrived = 0;
}

std::vector<NodeId> CongestionControl::throttled() const {
  std::vector<NodeId> nodes;
  for (NodeId node = 0; node < throttled_.size(); ++node) {
    if (throttled_[node]) nodes.push_back(node);
  }
  return nodes;
}

bool CongestionControl::waiting(Lane lane, Cycle /*now*/) const {
  return lane < sides_.size() && !sides_[lane].notices.empty();
}

bool CongestionControl::take(Lane lane, unsigned vc, Cycle now, Package& package) {
  if (!waiting(lane, now)) return false;
  const Notice notice = sides_[lane].notices.front();
  sides_[lane].notices.pop();
  ++notices_;
  const std::uint64_t gap = std::min<double>(notice.gap * kGapParts, ~std::uint32_t{0});
  package =
      ControlMessage{ports_.node(lane), gap << 32 | notice.lease}.seal(layout_, notice.to, vc);
  return true;
}

bool CongestionControl::receive(Lane lane, const Package& package, Cycle now) {
  const auto notice = ControlMessage::open(layout_, package, ports_.node(lane));
  if (!notice || lane >= sides_.size()) return true;
  Pace& pace = sides_[lane].paces[notice->source];
  pace.gap = static_cast<double>(notice->value >> 32) / kGapParts;
  pace.until = now + field(notice->value, 0, 32);
  return true;
}

}  // namespace star
