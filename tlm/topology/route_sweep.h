#pragma once

#include <cstdint>
#include <vector>

#include "star/topology/router_graph.h"

namespace star {

/// Follows a routing for whole runs of destinations that it treats alike, which takes far less time
/// than one by one. It can only prove that all is well: it does not say what is wrong.
///
/// A state is a router's input times the layers, plus a layer.
class RouteSweep {
 public:
  struct Target {
    NodeId node;
    double share;  ///< What each source sends it.
  };

  /// The targets are in rising order. All that is given must outlive it.
  RouteSweep(const RouterGraph& graph, const Routing& routing, const std::vector<NodeId>& sources,
             const std::vector<Target>& targets);

  /// Whether every packet arrives, and no buffers can wait in a cycle. False too if there are so
  /// many runs that they would take too much memory.
  bool proves_sound();

  /// After that proof: the load on each input, shared by weight among the minimal choices.
  std::vector<double> loads();

 private:
  /// Of targets, by their places; `end` is not in it.
  struct Run {
    std::uint32_t first;
    std::uint32_t end;
  };
  using Runs = std::vector<Run>;

  /// From a target on, a state's flow is greater by so much, and by so many runs.
  struct Change {
    std::uint32_t from;
    int runs;
    double flow;
  };

  static void append(Runs& runs, Run run);
  static void append(std::vector<Change>& changes, Run run, double flow);
  static Runs take_new(Runs offered, Runs& known);

  template <typename Visit>
  bool follow(std::uint32_t state, Run run, Visit&& visit);
  bool find_waits();
  bool sort_states();

  const RouterGraph& graph_;
  const Routing& routing_;
  const std::vector<Target>& targets_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> targets_below_;       ///< By node, and for the end.
  std::vector<std::vector<std::uint32_t>> waits_;  ///< The states that each can send to.
  std::vector<std::uint32_t> order_;               ///< Each state before those.
  Routing::Choices choices_;
  std::uint32_t listed_state_ = RouterGraph::kNone;  ///< This and the next are of `choices_`.
  Run listed_{};
};

}  // namespace star
