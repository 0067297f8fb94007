#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "star/trace/wave_writer.h"

namespace star {

/// A stretch of time, with both its ends.
struct TimeSpan {
  Time from = 0;
  Time to = kNever;

  bool holds(Time at) const { return from <= at && at <= to; }
};

/// How much is kept on each side of a trigger.
struct Margins {
  Time before = 500 * kNanosecond;
  Time after = 500 * kNanosecond;
};

/// Passes on the changes within a span. While it waits for a trigger, it holds only those that may
/// yet come within the margin before it.
class WaveWindow {
 public:
  /// `margins` is given if there is a trigger.
  WaveWindow(SignalTable& table, std::unique_ptr<WaveWriter> writer, TimeSpan span,
             std::optional<Margins> margins);

  /// The limits so far; after finish(), what was written.
  const TimeSpan& span() const { return span_; }
  bool awaits_trigger() const { return margins_.has_value(); }

  /// The changes of one time, as SignalTable::for_each_change() reads them, in the order of time.
  void add(Time at, const std::vector<std::uint64_t>& changes);

  /// Before the changes of that time are added.
  void trigger(Time at);

  /// If no trigger came, it takes `end` for one.
  void finish(Time end);

 private:
  struct Moment {
    Time at;
    std::vector<std::uint64_t> changes;
  };

  void absorb(const std::vector<std::uint64_t>& changes);
  void open();

  SignalTable& table_;
  std::unique_ptr<WaveWriter> writer_;
  TimeSpan span_;
  std::optional<Margins> margins_;
  std::vector<std::uint64_t> first_values_;
  std::deque<Moment> history_;
  Time latest_ = 0;
  bool open_ = false;
};

}  // namespace star
