#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string_view>
#include <type_traits>
#include <vector>

#include "star/support/time.h"
#include <portals4.h>

namespace star {
class FiberHost;
}

namespace star::workload {

/// Some of a rank's memory: a pointer and a length, a vector's elements, or a number.
struct Span {
  Span() = default;
  Span(void* start, std::size_t length) : data(start), bytes(length) {}

  template <typename T, typename = std::enable_if_t<std::is_trivially_copyable_v<T>>>
  Span(std::vector<T>& items)  // NOLINT(google-explicit-constructor)
      : data(items.data()), bytes(items.size() * sizeof(T)) {}

  template <typename T, typename = std::enable_if_t<std::is_arithmetic_v<T>>>
  Span(T& number) : data(&number), bytes(sizeof(T)) {}  // NOLINT(google-explicit-constructor)

  void* data = nullptr;
  std::size_t bytes = 0;
};

/// One of a workload's ranks. It runs until it has to wait, and the others run meanwhile. An
/// exception that leaves it fails the run.
class Rank {
 public:
  /// Opens the NI, and waits until all ranks have.
  explicit Rank(FiberHost& host);
  Rank(const Rank&) = delete;
  Rank& operator=(const Rank&) = delete;
  ~Rank();

  unsigned id() const { return id_; }
  unsigned ranks() const { return ranks_; }

  Time now() const;

  /// Lets simulated time pass. The rank's own code takes none.
  void compute(Time duration);

  /// Waits until all ranks have called it. It is for setting up: it sends nothing, and all go on
  /// 1 us after the last has come.
  void meet();

  /// Adds a sample to a figure of the results, which give its count, minimum, mean and maximum.
  void record(std::string_view name, double value);

  /// Records nanoseconds.
  void record_since(std::string_view name, Time start) {
    record(name, static_cast<double>(now() - start) / kNanosecond);
  }

  /// The matching, logical NI, for calls to Portals itself. Portals 0 to 3 are taken.
  ptl_handle_ni_t ni() const { return ni_; }

 private:
  friend class Buffer;
  friend class Counter;
  friend class Group;
  friend class Messages;
  friend class star::FiberHost;

  struct Parts;

  /// Waits until the rank's messages no longer need it, and closes the NI.
  void finish();

  FiberHost& host_;
  const unsigned id_;
  const unsigned ranks_;
  ptl_handle_ni_t ni_ = PTL_INVALID_HANDLE;
  const std::unique_ptr<Parts> parts_;
};

}  // namespace star::workload
