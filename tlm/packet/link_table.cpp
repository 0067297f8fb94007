#include "star/packet/link_table.h"

#include <algorithm>
#include <cmath>

namespace star {

LinkPace::LinkPace(const LinkConfig& link, unsigned buffer)
    : message(std::llround(LinkTiming(link).message_clocks * kClockPeriod)),
      hop((LinkTiming(link).to_receiver() + 1) * kClockPeriod),
      credit(LinkTiming(link).credit_loop() * kClockPeriod - hop),
      credits(buffer) {
  starved = hop + credit - std::min(hop + credit, credits * message);
}

LinkTable::LinkTable(const FabricConfig& config)
    : vcs_(config.router.vcs), to_nodes_(config.topology.nodes) {
  const Topology& topology = config.topology;
  for (const Router& router : topology.routers) {
    first_ports_.push_back(router_ports_);
    router_ports_ += router.ports;
  }
  const std::vector<LinkConfig> kinds = config.link_kinds();
  for (const LinkConfig& kind : kinds) paces_.emplace_back(kind, config.buffer(kind));
  links_.resize(router_ports_ + topology.nodes);
  for (const Direction& direction : topology.directions) {
    OneWay& link = links_.at(number(direction.from));
    const auto kind = std::find(kinds.begin(), kinds.end(), config.link_of(direction));
    link.pace = &paces_[kind - kinds.begin()];
    link.direction = &direction - topology.directions.data();
    link.to = direction.to.instance;
    if (direction.to.is_node()) {
      to_nodes_.at(link.to) = &link;
      continue;
    }
    const Router& router = topology.routers.at(link.to);
    link.table = &router.table;
    link.to = first_ports_[link.to];
    link.input = direction.to.port;
    link.ports = router.ports;
  }
}

/// An idle channel's counts are zero and its times past, so it is as good as new.
BusyChannel& LinkTable::assign(OneWay& link, unsigned channel, Time now) {
  if (!link.channels) link.channels = std::make_unique<decltype(link.channels)::element_type>();
  BusyChannel& state = find_idle(now);
  if (state.link != nullptr) (*state.link->channels)[state.number] = nullptr;
  state.link = &link;
  state.number = channel;
  (*link.channels)[channel] = &state;
  return state;
}

BusyChannel& LinkTable::find_idle(Time now) {
  constexpr std::size_t kAlwaysKept = 8192;  // They fit the cache, and save the search.
  constexpr unsigned kTries = 16;
  for (unsigned tried = 0; tried < kTries && busy_.size() >= kAlwaysKept; ++tried) {
    if (++searched_ == busy_.size()) searched_ = 0;
    BusyChannel& state = busy_[searched_];
    if (state.users == 0 && state.matters_until <= now) return state;
  }
  BusyChannel& fresh = busy_.emplace_back();
  fresh.vcs.resize(vcs_);
  return fresh;
}

}  // namespace star
