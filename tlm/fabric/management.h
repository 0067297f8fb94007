#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <tuple>
#include <utility>
#include <vector>

#include "star/fabric/fabric_config.h"
#include "star/fabric/port_map.h"
#include "star/router/switch_bank.h"
#include "star/topology/router_graph.h"

namespace star {

/// Looks after the routers' tables, over a network of its own that takes RoutingConfig::delay.
///
/// A plane that loses a link gets new tables, for all of its routers in one clock. A packet that
/// the old ones have sent where the new ones forbid is dropped, so that the two cannot deadlock.
class Management {
 public:
  struct Counts {
    std::uint64_t reroutes = 0;  ///< Of planes.
    std::uint64_t upsets_corrected = 0;
    std::uint64_t upsets_detected = 0;
    std::uint64_t upsets_missed = 0;
  };

  /// An input, by its number in the whole fabric, and the clock from which it is down.
  struct Down {
    Cycle since;
    PortId port;
  };

  /// What it needs of the switches, at either level. Ports are numbered as in a SwitchBank.
  struct Switches {
    const std::vector<PortId>& down_inputs;
    Steering::Load load;
    std::function<void(Steering& steering)> set_steering;
    std::function<void(PortId first_input, PortId end, Cycle now)> steer_again;
  };

  /// These give the switches their routing. What they are given must outlive them.
  Management(const FabricConfig& config, const PortMap& ports, Switches switches);
  Management(const FabricConfig& config, const PortMap& ports, const FlowControl& flow,
             SwitchBank& switches);

  /// Takes note of the inputs that are down from clock `now` on.
  void watch(Cycle now) {
    if (STAR_UNLIKELY(switches_.down_inputs.size() != down_.size())) note_downs(now);
  }

  /// Between partitions: the inputs that have gone down here since the last call, and elsewhere.
  std::vector<Down> take_downs() { return std::exchange(untold_, {}); }
  void hear_of(const Down& down);

  Cycle next_due() const { return next_due_; }

  /// Before the switches arbitrate.
  void start_clock(Cycle now) {
    if (STAR_UNLIKELY(now >= next_due_)) work(now);
  }

  const Counts& counts() const { return counts_; }

  /// Whether a plane can be given ways round all the links between routers that it has lost.
  bool has_ways_round(unsigned channel) const;

 private:
  using DeadPorts = std::set<std::uint32_t>;  ///< As a RouterGraph numbers them.

  struct Task {
    Cycle due;
    enum class Kind : std::uint8_t { kUpset, kReroute, kMend } kind;
    std::size_t subject;  ///< A port, or an upset's number.

    /// The order does not depend on which was heard of first.
    bool operator<(const Task& other) const {
      return std::tie(due, kind, subject) < std::tie(other.due, other.kind, other.subject);
    }
  };

  void add(const Task& task);
  void plan_reroute(const Down& down);
  void note_downs(Cycle now);
  void work(Cycle now);
  void reroute(PortId port, Cycle now);
  void strike(std::size_t number, Cycle now);
  Steering& steering();

  const FabricConfig& config_;
  const PortMap& ports_;
  const Switches switches_;
  std::optional<Steering> steering_;
  std::set<PortId> down_;  ///< By their numbers in the whole fabric, as is the next.
  std::set<PortId> down_elsewhere_;
  std::vector<Down> untold_;
  std::optional<RouterGraph> graph_;  ///< Made when a link first goes down.
  bool is_forest_ = false;
  std::vector<DeadPorts> avoided_;  ///< By channel: the lower port of each link.
  std::map<DeadPorts, std::weak_ptr<const Routing>> known_;
  std::set<Task> tasks_;
  Cycle next_due_ = kNever;
  Counts counts_;
};

}  // namespace star
