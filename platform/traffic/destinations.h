#pragma once

#include <cstdint>
#include <vector>

#include "star/support/random.h"
#include "star/topology/topology.h"

#include "platform/traffic/traffic_config.h"

namespace star {

/// Where a job's pattern sends. Its nodes are known by their places in the job.
class Destinations {
 public:
  /// Throws std::invalid_argument if the pattern does not fit the job's nodes.
  Destinations(const TrafficJob& job, const Topology& topology);

  unsigned size() const { return nodes_.size(); }
  NodeId node(unsigned place) const { return nodes_[place]; }

  /// One that the pattern maps to itself does not.
  bool sends(unsigned place) const { return partners_.empty() || partners_[place] != place; }

  /// `count` is that of the source's packets before this one.
  NodeId draw(unsigned place, std::uint64_t count, RandomStream& random) const {
    return nodes_[pattern_ == TrafficPattern::kUniform ? other_than(place, random)
                                                       : draw_place(place, count, random)];
  }

 private:
  unsigned other_than(unsigned place, RandomStream& random) const {
    const unsigned other = random.below(size() - 1);
    return other + static_cast<unsigned>(other >= place);
  }
  unsigned draw_place(unsigned place, std::uint64_t count, RandomStream& random) const;

  std::vector<NodeId> nodes_;
  TrafficPattern pattern_;
  unsigned target_;
  double hot_share_;
  unsigned group_ = 1;              ///< Nodes in a group.
  std::vector<unsigned> partners_;  ///< If each node has just one.
};

}  // namespace star
