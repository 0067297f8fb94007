#include "platform/traffic/destinations.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <stdexcept>

#include <fmt/core.h>

#include "star/topology/coordinates.h"

namespace star {
namespace {

/// Moves a node along every dimension of `dims`, whose places have equal numbers of nodes.
unsigned shifted(unsigned place, unsigned size, const std::vector<unsigned>& dims,
                 TrafficPattern pattern) {
  const Coordinates grid(dims);
  const unsigned each = size / grid.size();
  unsigned router = place / each;
  for (unsigned dim = 0; dim < grid.dims(); ++dim) {
    const unsigned side = grid.side(dim);
    const unsigned step = pattern == TrafficPattern::kTornado ? std::max(1U, (side - 1) / 2) : 1;
    router = grid.moved(router, dim, (grid.of(router, dim) + step) % side);
  }
  return router * each + place % each;
}

unsigned transposed(unsigned place, unsigned size) {
  const auto side = static_cast<unsigned>(std::lround(std::sqrt(size)));
  if (side * side == size) return place % side * side + place / side;
  throw std::invalid_argument(
      fmt::format("transpose needs a square number of nodes, as {}; found {}", side * side, size));
}

std::optional<unsigned> partner(const TrafficJob& job, unsigned place, unsigned size,
                                const std::vector<unsigned>& dims) {
  switch (job.pattern) {
    case TrafficPattern::kTranspose:
      return transposed(place, size);
    case TrafficPattern::kBitComplement:
      return size - 1 - place;
    case TrafficPattern::kNeighbour:
    case TrafficPattern::kTornado:
      return shifted(place, size, dims, job.pattern);
    case TrafficPattern::kIncast:
      return job.target;
    case TrafficPattern::kBisection:
      return (place + size / 2) % size;
    default:
      return std::nullopt;
  }
}

}  // namespace

Destinations::Destinations(const TrafficJob& job, const Topology& topology)
    : nodes_(job.nodes), pattern_(job.pattern), target_(job.target), hot_share_(job.hot_share) {
  if (nodes_.empty()) {
    nodes_.resize(topology.nodes);
    std::iota(nodes_.begin(), nodes_.end(), 0);
  }
  if (size() < 2) throw std::invalid_argument("a job needs at least two nodes");
  if (pattern_ == TrafficPattern::kNextGroup) {
    group_ =
        topology.nodes / std::max<std::size_t>(1, topology.routers.size()) * topology.group_size;
    if (topology.group_size == 1 && topology.dims.empty()) group_ = 0;
    if (group_ == 0 || size() % group_ != 0 || size() == group_) {
      throw std::invalid_argument(
          "next_group needs two or more whole groups of a dragonfly, or routers of a grid");
    }
  }
  const bool on_grid = size() == topology.nodes && !topology.dims.empty();
  const std::vector<unsigned> dims = on_grid ? topology.dims : std::vector{size()};
  for (unsigned place = 0; place < size(); ++place) {
    if (const auto other = partner(job, place, size(), dims)) partners_.push_back(*other);
  }
}

unsigned Destinations::draw_place(unsigned place, std::uint64_t count, RandomStream& random) const {
  if (!partners_.empty()) return partners_[place];
  if (pattern_ == TrafficPattern::kAllToAll) return (place + 1 + count % (size() - 1)) % size();
  if (pattern_ == TrafficPattern::kNextGroup) {
    return ((place / group_ + 1) * group_ + random.below(group_)) % size();
  }
  return place != target_ && random.chance(hot_share_) ? target_ : other_than(place, random);
}

}  // namespace star
