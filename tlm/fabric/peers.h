#pragma once

#include <utility>
#include <vector>

#include "star/support/parcel.h"

namespace star {

/// The partitions of one fabric, this one included, and the way between them.
class Peers {
 public:
  virtual ~Peers() = default;

  virtual unsigned self() const = 0;
  virtual unsigned count() const = 0;

  /// All call it together, with a parcel for each. Each is replaced by the one from there.
  virtual void exchange(std::vector<Parcel>& parcels) = 0;

  /// All call it together. Gives the lists of all, one after another.
  template <typename T>
  std::vector<T> gather(const std::vector<T>& own) {
    std::vector<Parcel> parcels(count());
    for (Parcel& parcel : parcels) parcel.put(own);
    exchange(parcels);
    std::vector<T> all;
    for (Parcel& parcel : parcels) {
      for (T& each : parcel.take<std::vector<T>>()) all.push_back(std::move(each));
    }
    return all;
  }
};

/// Something else that partitions tell each other between two windows of time.
class Rider {
 public:
  virtual ~Rider() = default;

  /// Each is called for all partitions, this one too, in rising order.
  virtual void pack(unsigned to, Parcel& parcel) = 0;
  virtual void unpack(unsigned from, Parcel& parcel) = 0;
};

}  // namespace star
