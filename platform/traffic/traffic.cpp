#include "platform/traffic/traffic.h"

#include <fmt/core.h>

namespace star {

Traffic::Traffic(const TrafficConfig& config, Fabric& fabric, unsigned first_vc)
    : config_(config),
      ports_(fabric.nodes()),
      nodes_(fabric.config().topology.nodes),
      gap_(config.load),
      scoreboard_(fabric.config().context) {
  const FabricConfig& network = fabric.config();
  ports_.attach(*this, first_vc, network.router.vcs - first_vc);
  for (Lane lane = 0; lane < nodes_ * network.link.data_channels; ++lane) {
    const std::string name =
        fmt::format("node{}.ch{}.traffic", ports_.node(lane), ports_.channel(lane));
    Source& source = sources_.emplace_back(Source{{network.seed, name}});
    source.next = gap_(source.random);
    if (source.next < config_.end()) ports_.wake(lane, source.next);
  }
}

double Traffic::accepted_load() const {
  return static_cast<double>(accepted_) / static_cast<double>(sources_.size() * config_.duration);
}

bool Traffic::waiting(Lane lane, Cycle now) const {
  return lane < sources_.size() && sources_[lane].next <= now && now < config_.end();
}

bool Traffic::take(Lane lane, unsigned vc, Cycle now, Package& package) {
  if (!Traffic::waiting(lane, now)) return false;
  Source& source = sources_[lane];
  const NodeId node = ports_.node(lane);
  const NodeId other = source.random.below(nodes_ - 1);
  package = scoreboard_.issue(node, other + static_cast<NodeId>(other >= node),
                              ports_.channel(lane), vc, source.next);
  source.next += 1 + gap_(source.random);
  if (source.next > now + 1 && source.next < config_.end()) ports_.wake(lane, source.next);
  return true;
}

bool Traffic::receive(Lane lane, const Package& package, Cycle now) {
  if (const auto stamp = scoreboard_.check(package, ports_.node(lane), ports_.channel(lane))) {
    accepted_ += static_cast<std::uint64_t>(config_.measures(now));
    if (config_.measures(stamp->generated)) latencies_.add(now - stamp->generated);
  }
  return true;
}

}  // namespace star
