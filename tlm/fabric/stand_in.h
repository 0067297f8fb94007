#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "star/channel/link_statistics.h"
#include "star/channel/link_word.h"
#include "star/message/package.h"
#include "star/router/defence.h"

namespace star {

/// What passes in one clock between a channel core and the switch or node behind it.
struct PortSignals {
  // From the core
  bool ready = true;
  bool down = false;
  bool input_down = false;
  std::optional<Package> accepted;
  std::optional<CreditReport> heard;  ///< Its `empty` stands for CreditGates' `settled`.
  // To the core
  std::optional<Package> granted;
  CreditReport reported;
};

/// By channel.
using BundleSignals = std::vector<PortSignals*>;

/// Something from outside the model that a fabric clocks. The fabric may leave out the clocks
/// before next_clock() in which no signal tells anything new.
class Clocked {
 public:
  virtual ~Clocked() = default;

  virtual void clock(Cycle now) = 0;

  /// The first clock from `now` on that it needs whatever its signals do, or kNever.
  virtual Cycle next_clock(Cycle now) const = 0;
};

/// Takes the place of a router. Its clock() finds all that the cores say in this clock, and gives
/// this clock's grants and reports.
class RouterStandIn : public Clocked {
 public:
  struct Counts {
    std::uint64_t traversals = 0;
    std::uint64_t held = 0;  ///< Messages. One that is dropped may count for a clock longer.
    DefenceCounts defences{};
  };

  virtual const Counts& counts() const = 0;
};

/// Takes the place of a link, with the cores at both its ends. Its clock() finds this clock's
/// grants and reports, and gives all that the cores say in the next.
class LinkStandIn : public Clocked {
 public:
  struct Status {
    bool busy = false;  ///< A package waits for its acknowledgement.
    bool recovering = false;
    bool any_down = false;
    ErrorCounts errors;
    std::vector<Recovery> recoveries;  ///< Each receiver's in order.
  };

  virtual const Status& status() const = 0;

  /// As Links::calm_fibers().
  virtual void calm_fibers() = 0;
};

}  // namespace star
