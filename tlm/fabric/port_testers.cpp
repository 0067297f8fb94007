#include "star/fabric/port_testers.h"

#include "star/fabric/control_message.h"
#include "star/support/require.h"

namespace star {

PortTesters::PortTesters(const PortTestConfig& config, unsigned vc, const FabricConfig& fabric,
                         const PortMap& ports, FlowControl& flow, NodePorts& nodes,
                         SwitchBank& switches)
    : load_(config.load),
      end_(config.duration),
      vc_(vc),
      first_node_port_(ports.first_node_port()),
      flow_(flow),
      nodes_(nodes),
      switches_(switches),
      awake_(first_node_port_) {
  require_range("port_test.load", config.load, kLeastShare, 1.0);
  nodes.attach(*this, vc, 1);
  for (const Direction& direction : config.directions) {
    for (unsigned channel = 0; channel < fabric.link.data_channels; ++channel) {
      const PortId port = ports.port(direction.from, channel);
      generators_.emplace(port, Tester{results_.size()});
      checkers_.emplace(ports.port(direction.to, channel), Tester{results_.size()});
      if (port < first_node_port_) {
        timers_.arm(0, port);
      } else {
        nodes.wake(port - first_node_port_, 0);
      }
    }
    results_.push_back({direction});
  }
}

Cycle PortTesters::due(const Tester& generator) const {
  const auto at = static_cast<Cycle>(static_cast<double>(generator.count) / load_);
  return at < end_ ? at : kNever;
}

Package PortTesters::make(Tester& generator) {
  ++results_[generator.result].sent;
  return ControlMessage{0, generator.count++}.seal(flow_.layout, 0, vc_);
}

void PortTesters::check(PortId port, const Package& package) {
  const auto found = checkers_.find(port);
  if (found == checkers_.end()) return;
  Tester& checker = found->second;
  const auto message = ControlMessage::open(flow_.layout, package, 0);
  const bool good = message && message->value >= checker.count;
  if (good) checker.count = message->value + 1;
  ++(good ? results_[checker.result].received : results_[checker.result].bad);
}

bool PortTesters::generate(Cycle now) {
  timers_.fire(now, [this](PortId port) { awake_.add(port); });
  bool any = false;
  awake_.retain([&](PortId port) {
    if (now >= end_) return false;
    if (switches_.awaited(port, vc_)) return true;
    Tester& generator = generators_.at(port);
    switches_.originate(port, make(generator));
    any = true;
    if (due(generator) <= now + 1) return true;
    timers_.arm(due(generator), port);
    return false;
  });
  return any;
}

bool PortTesters::intercept(PortId port, const Package& package) {
  if (flow_.layout.vc.of(package.context) != vc_) return false;
  check(port, package);
  flow_.reporter.arrive(port, vc_, /*returned=*/true);
  return true;
}

bool PortTesters::waiting(Lane lane, Cycle now) const {
  const auto found = generators_.find(first_node_port_ + lane);
  return found != generators_.end() && due(found->second) <= now && now < end_;
}

bool PortTesters::take(Lane lane, unsigned /*vc*/, Cycle now, Package& package) {
  if (!waiting(lane, now)) return false;
  Tester& generator = generators_.at(first_node_port_ + lane);
  package = make(generator);
  if (due(generator) > now + 1) nodes_.wake(lane, due(generator));
  return true;
}

bool PortTesters::receive(Lane lane, const Package& package, Cycle /*now*/) {
  check(first_node_port_ + lane, package);
  return true;
}

}  // namespace star
