#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "star/trace/trigger.h"
#include "star/trace/wave_window.h"

namespace star {

/// What a waveform keeps.
struct WaveChoice {
  /// For a signal's name or one of its scopes. With none, all are kept.
  std::vector<std::string> globs;
  TimeSpan span{};
  /// See Trigger. Only its first firing within `span` counts, and that signal is kept too.
  std::optional<std::string> trigger{};
  Margins margins{};
};

/// Writes a waveform from changes that may be given ahead of their time and out of order.
/// (SystemC's own tracing cannot follow a fabric that runs ahead of the kernel.)
class Waveform {
 public:
  static constexpr std::size_t kMaxSignals = 1'000'000;

  using Value = std::array<std::uint64_t, 4>;  ///< Least significant word first.

  /// Does nothing unless it was selected.
  struct Signal {
    std::uint32_t index = ~std::uint32_t{0};
    explicit operator bool() const { return index != Signal().index; }
  };

  /// What a viewer should show first.
  struct Focus {
    Time at = 0;
    std::vector<std::string> names;
  };

  Waveform(std::unique_ptr<WaveWriter> writer, const WaveChoice& choice);
  /// A whole run, as VCD.
  Waveform(std::ostream& out, const std::vector<std::string>& globs);
  Waveform(const Waveform&) = delete;
  Waveform& operator=(const Waveform&) = delete;

  /// `name` has its scopes in front, joined by dots.
  /// Throws std::invalid_argument past kMaxSignals.
  Signal declare(const std::string& name, unsigned width, const StateNames* states = nullptr);

  /// Shows each value by its name, and one that has none as a number.
  Signal declare(const std::string& name, const StateNames& states) {
    return declare(name, 64, &states);
  }

  std::size_t size() const { return table_.tracks.size(); }

  /// Ends the declarations. Throws std::invalid_argument if a glob or the trigger matched nothing.
  void start();

  /// If not, a source that gives all its values in every clock may leave this one out.
  bool wants(Time at) const {
    return at + 2 * kClockPeriod > window_.span().from && at <= window_.span().to;
  }

  /// Of several values for one time, the last one given holds. Signals start at zero.
  void set(Signal signal, Time at, const std::uint64_t* words, std::size_t count);
  void set(Signal signal, Time at, const Value& value) { set(signal, at, value.data(), 4); }
  void set(Signal signal, Time at, std::uint64_t value) { set(signal, at, &value, 1); }

  /// Holds a value for one clock. The signal then returns to zero, unless it is set.
  void pulse(Signal signal, Time at, const Value& value = {1});

  /// Writes the changes before a time; none may be added there afterwards.
  void flush(Time before);

  /// Writes the rest, and extends the file to at least `end`.
  void finish(Time end);

  const SignalTable& table() const { return table_; }
  /// After finish(): what was written.
  const TimeSpan& span() const { return window_.span(); }

  /// When the trigger fired, and on which signal.
  const std::optional<Focus>& fired() const { return fired_; }

  /// The first that is offered within the span holds; if none is, the trigger.
  void offer_focus(Focus focus);
  const std::optional<Focus>& focus() const { return focus_ ? focus_ : fired_; }

 private:
  struct Moment {
    std::vector<std::uint32_t> pulse_ends;
    std::vector<std::uint64_t> changes;
  };

  std::shared_ptr<const StateNames> share(const StateNames& states);
  void settle(Time at, const Moment& moment);
  void note_change(Time at, std::uint32_t track);

  std::vector<SignalGlob> globs_;
  std::optional<Trigger> trigger_;
  std::optional<Focus> fired_;
  std::optional<Focus> focus_;
  SignalTable table_;
  WaveWindow window_;
  std::map<StateNames, std::shared_ptr<const StateNames>> state_names_;
  std::map<Time, Moment> pending_;
  Time flushed_ = 0;
  std::vector<std::uint64_t> latest_;   ///< Every track's value, with the moment that is settled;
  std::vector<std::uint64_t> settled_;  ///< and without it.
  std::vector<std::uint64_t> changes_;
};

}  // namespace star
