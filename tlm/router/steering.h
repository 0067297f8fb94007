#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "star/channel/flow_control.h"
#include "star/router/known_steps.h"
#include "star/router/routing.h"

namespace star {

/// Picks each packet's output and VC from what a Routing offers, for all planes of a fabric. A pick
/// depends on the credits, the clock and the place, and so not on the order in which it is asked.
class Steering {
 public:
  /// Gives an output's credits in use, in buffers; or kDeadLoad, so that it does not look inviting.
  using Load = std::function<double(PortId output)>;
  static constexpr double kDeadLoad = 2 * kMaxVcs;
  static double credit_load(const FlowControl& flow, PortId output);

  struct Settings {
    std::uint64_t seed = 1;
    std::uint32_t ordered_vcs = 0;  ///< A bit for each endpoint VC that keeps to one path.
    double bias = 0;     ///< Added to a detour's cost: its hops times the part of a buffer in use.
    unsigned nodes = 0;  ///< The steps towards these may be remembered.
  };

  using Step = RouteStep;

  struct RouterPorts {
    unsigned count;
    bool here;  ///< Else the router is in another partition.
  };

  /// The ports of the planes that are here are numbered in a row, a channel at a time.
  Steering(const std::vector<RouterPorts>& router_ports, unsigned channels,
           const std::shared_ptr<const Routing>& routing, const Settings& settings, unsigned vcs,
           Load load);

  /// Gives nothing for no route.
  std::optional<Step> choose(PortId input, unsigned vc, NodeId destination, Cycle now) {
    if (Step step{}; known_.find(input, vc, destination, step)) return step;
    return choose_anew(input, vc, destination, now);
  }

  /// Whether the routing that it began with gives each input one output for each destination, on
  /// the same VC.
  bool is_like_tables() const { return like_tables_; }

  bool allows_turn(PortId input, PortId output) const;

  /// With as many layers as the one before.
  void set_routing(unsigned channel, std::shared_ptr<const Routing> routing) {
    routings_.at(channel) = std::move(routing);
    known_ = {};
  }

  /// A router's entry for a destination has these bits of its port wrong, or cannot be read.
  void spoil(unsigned router, NodeId destination, std::optional<std::uint64_t> wrong_bits) {
    spoilt_[{router, destination}] = wrong_bits;
    known_ = {};
  }
  void mend(unsigned router, NodeId destination) { spoilt_.erase({router, destination}); }

 private:
  struct Place {
    unsigned router;
    unsigned port;
    unsigned ports;
    PortId number;  ///< In the whole fabric.
  };

  std::optional<Step> choose_anew(PortId input, unsigned vc, NodeId destination, Cycle now);
  template <typename Wanted>
  const Routing::Choice* count_off(std::uint32_t key, Wanted&& wanted) const;
  const Routing::Choice* pick_by_load(PortId first_port, std::uint64_t random) const;

  const Settings settings_;
  const Load load_;
  const unsigned endpoint_vcs_;
  PortId whole_ports_ = 0;  ///< Of one channel, in the whole fabric.
  const bool like_tables_;
  std::vector<Place> places_;                             ///< Of one channel.
  std::vector<std::shared_ptr<const Routing>> routings_;  ///< By channel.
  std::map<std::pair<unsigned, NodeId>, std::optional<std::uint64_t>> spoilt_;
  Routing::Choices choices_;
  KnownSteps known_;  ///< Only while all channels have their first routing, unspoilt.
};

}  // namespace star
