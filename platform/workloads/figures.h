#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "star/support/parcel.h"

namespace star {

/// What ranks have recorded under one name.
struct Figure {
  std::string name;
  std::uint64_t count;
  double min;
  double max;
  double sum;

  double mean() const { return sum / static_cast<double>(count); }
};

/// In the order of their first samples.
class Figures {
 public:
  void add(std::string_view name, double value) { merge(name, 1, value, value, value); }

  void pack(Parcel& parcel) const {
    parcel.put(all_.size());
    for (const auto& [name, count, min, max, sum] : all_) parcel.put(name, count, min, max, sum);
  }

  /// Those that others have packed.
  void add(Parcel& parcel) {
    for (auto left = parcel.take<std::size_t>(); left != 0; --left) {
      Figure more{};
      parcel.take(more.name, more.count, more.min, more.max, more.sum);
      merge(more.name, more.count, more.min, more.max, more.sum);
    }
  }

  const std::vector<Figure>& all() const { return all_; }

 private:
  void merge(std::string_view name, std::uint64_t count, double min, double max, double sum) {
    auto found = std::find_if(all_.begin(), all_.end(),
                              [&](const Figure& figure) { return figure.name == name; });
    if (found == all_.end()) found = all_.insert(found, {std::string(name), 0, min, max, 0});
    found->count += count;
    found->min = std::min(found->min, min);
    found->max = std::max(found->max, max);
    found->sum += sum;
  }

  std::vector<Figure> all_;
};

struct WorkloadResults {
  std::string name;
  unsigned ranks = 0;
  std::uint64_t messages = 0;  ///< Puts, gets and atomics that found an entry.
  Figures figures;
};

}  // namespace star
