#pragma once

#include <stdexcept>
#include <utility>
#include <vector>

#include "star/topology/topology.h"

namespace star {

/// Numbers that are places in a grid. Dimension 0 counts fastest.
class Coordinates {
 public:
  /// Throws std::invalid_argument unless each side is at least 2, and all places can be nodes.
  explicit Coordinates(std::vector<unsigned> sides) : sides_(std::move(sides)) {
    if (sides_.empty()) throw std::invalid_argument("a grid needs at least one dimension");
    for (const unsigned side : sides_) {
      if (side < 2) throw std::invalid_argument("each side of a grid is at least 2");
      strides_.push_back(size_);
      size_ = checked_nodes(std::uint64_t{size_} * side);
    }
  }

  unsigned size() const { return size_; }
  unsigned dims() const { return sides_.size(); }
  unsigned side(unsigned dim) const { return sides_[dim]; }
  unsigned stride(unsigned dim) const { return strides_[dim]; }

  unsigned of(unsigned place, unsigned dim) const { return place / strides_[dim] % sides_[dim]; }

  unsigned moved(unsigned place, unsigned dim, unsigned coordinate) const {
    return place + (coordinate - of(place, dim)) * strides_[dim];
  }

  /// As moved(), and to 0 in all lower dimensions. `coordinate` may be the side.
  unsigned first_at(unsigned place, unsigned dim, unsigned coordinate) const {
    return moved(place, dim, coordinate) - place % strides_[dim];
  }

  /// The highest dimension in which two different places differ.
  unsigned first_difference(unsigned a, unsigned b) const {
    unsigned dim = dims() - 1;
    while (a / strides_[dim] == b / strides_[dim]) --dim;
    return dim;
  }

 private:
  std::vector<unsigned> sides_;
  std::vector<unsigned> strides_;
  unsigned size_ = 1;
};

}  // namespace star
