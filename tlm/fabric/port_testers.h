#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "star/fabric/node_ports.h"

namespace star {

struct PortTestConfig {
  std::vector<Direction> directions;
  double load = 1;  ///< Messages offered for each data channel and clock.
  Cycle duration = 100'000;
};

/// A generator at the start of some directions, at a router's port as at a node's, and a checker at
/// their ends. Its numbered messages cross that one link, on each data channel and a VC of their
/// own, beside all other traffic.
class PortTesters : public Endpoint {
 public:
  /// Of all data channels of a direction.
  struct Result {
    Direction direction;
    std::uint64_t sent = 0;
    std::uint64_t received = 0;  ///< Whole, and after all before them.
    std::uint64_t bad = 0;
  };

  /// Throws std::invalid_argument for a bad setting.
  PortTesters(const PortTestConfig& config, unsigned vc, const FabricConfig& fabric,
              const PortMap& ports, FlowControl& flow, NodePorts& nodes, SwitchBank& switches);

  const std::vector<Result>& results() const { return results_; }

  /// For the routers, after they have arbitrated. Says whether any got a message.
  bool generate(Cycle now);
  Cycle next_wake() const { return timers_.next_due(); }

  /// For what arrives at a router. Says whether it was a tester's.
  bool intercept(PortId port, const Package& package);

  bool waiting(Lane lane, Cycle now) const override;
  bool take(Lane lane, unsigned vc, Cycle now, Package& package) override;
  bool receive(Lane lane, const Package& package, Cycle now) override;
  bool minds_order() const override { return false; }

 private:
  /// One end of one channel.
  struct Tester {
    std::size_t result;
    std::uint64_t count = 0;
  };

  Cycle due(const Tester& generator) const;
  Package make(Tester& generator);
  void check(PortId port, const Package& package);

  const double load_;
  const Cycle end_;
  const unsigned vc_;
  const PortId first_node_port_;
  FlowControl& flow_;
  NodePorts& nodes_;
  SwitchBank& switches_;
  std::map<PortId, Tester> generators_;
  std::map<PortId, Tester> checkers_;
  std::vector<Result> results_;
  TimerWheel timers_;
  WorkList awake_;  ///< Generators at routers.
};

}  // namespace star
