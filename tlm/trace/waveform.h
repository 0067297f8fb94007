#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <ostream>
#include <string>
#include <vector>

#include "star/support/time.h"

namespace star {

/// Writes a VCD file from changes that may be given ahead of their time and out of order.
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

  /// Keeps the signals whose name, or one of whose scopes, matches a glob; all, given none.
  Waveform(std::ostream& out, const std::vector<std::string>& globs);

  /// `name` has its scopes in front, joined by dots.
  /// Throws std::invalid_argument past kMaxSignals.
  Signal declare(const std::string& name, unsigned width);

  std::size_t size() const { return signals_.size(); }

  /// Ends the declarations. Throws std::invalid_argument if a glob matched nothing.
  void start();

  /// Of several values for one time, the last one given holds. Signals start at zero.
  void set(Signal signal, Time at, const Value& value);
  void set(Signal signal, Time at, std::uint64_t value) { set(signal, at, Value{value}); }

  /// Holds a value for one clock. The signal then returns to zero, unless it is set.
  void pulse(Signal signal, Time at, const Value& value = {1});

  /// Writes the changes before a time; none may be added there afterwards.
  void flush(Time before);

  /// Writes the rest, and extends the file to at least `end`.
  void finish(Time end);

 private:
  struct Glob {
    std::string pattern;
    std::string below;
    bool matched = false;
  };
  struct State {
    std::string name;
    std::string code;
    unsigned width;
    Value written{};
    Value latest{};
  };
  struct Moment {
    std::vector<std::uint32_t> pulse_ends;
    std::vector<std::pair<std::uint32_t, Value>> changes;
  };

  void write_definitions();
  bool selects(const std::string& name);
  void write_moment(Time at, const Moment& moment);
  void write_time(Time at);
  void write_value(const State& signal);

  std::ostream& out_;
  std::vector<Glob> globs_;
  std::vector<State> signals_;
  std::map<Time, Moment> pending_;
  Time written_time_ = 0;
};

}  // namespace star
