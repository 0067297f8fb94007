#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "star/channel/fault.h"
#include "star/channel/fiber_frame.h"
#include "star/support/random.h"

namespace star {

/// What the fibers do to the frame of one clock: some bits become zero, and then some are inverted.
struct Damage {
  struct Word {
    std::uint64_t cleared = 0;
    std::uint64_t flipped = 0;

    std::uint64_t errors(std::uint64_t sent) const { return (sent & cleared) ^ flipped; }
  };

  FiberFrame cleared;
  FiberFrame flipped;
  bool dark = false;
  LaneHealth lanes{};

  /// The bits that differ on arrival.
  Message errors(const Message& sent) const;
  Word word() const { return {cleared.link_word, flipped.link_word}; }

  bool spares_message() const { return !cleared.message.any() && !flipped.message.any(); }
  bool spares_word() const { return (cleared.link_word | flipped.link_word) == 0; }
};

/// The fibers of one direction of a physical channel, with their noise and their faults.
/// It draws the gap to the next bit error, so clean clocks cost nothing.
class Fiber {
 public:
  /// A serial link's clock is hit as often as the bits that its lanes send in that time.
  Fiber(double ber, std::uint64_t seed, const std::string& name,
        const std::optional<SerialConfig>& serial = std::nullopt);

  void add(const Fault& fault);

  /// The next clock for which pass() must be called, or kNever.
  Cycle next_event() const;

  /// For clocks in rising order: each next_event(), each in which `extra_fibers` or `mode` changes,
  /// and any others. With no `extra_fibers`, the frame carries nothing that matters, and only the
  /// link's own noise is drawn.
  Damage pass(Cycle entered, std::optional<unsigned> extra_fibers, SerialMode mode = {});

  /// Ends the link's own noise, and drops the faults that have not struck. Those that have, last.
  void calm();

 private:
  struct Active {
    Fault fault;
    Cycle ends;
  };

  void schedule(const Fault& fault, Cycle from);
  void strike(Cycle entered, Damage& damage);
  void stick(const Fault& fault, unsigned fibers, Cycle entered, Damage& damage);
  double faulty_ber(unsigned step, std::optional<unsigned> lane) const;
  double serial_ber(bool in_use, SerialMode mode, LaneHealth& health) const;
  void draw_error_from(std::uint64_t bit);

  RandomStream noise_;
  RandomStream strikes_;
  std::optional<SerialConfig> serial_;
  double link_ber_;
  double ber_ = 0;
  GapDistribution gap_{0};
  Cycle error_clock_;           ///< Of the next bit error,
  unsigned error_bit_ = 0;      ///< and its place in the frame.
  Cycle next_change_ = kNever;  ///< When a fault ends, or a stuck fiber is next in use.
  std::multimap<Cycle, Fault> pending_;
  std::vector<Active> active_;  ///< In the order in which they struck.
};

}  // namespace star
