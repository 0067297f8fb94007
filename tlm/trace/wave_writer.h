#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "star/support/time.h"
#include "star/trace/signal_table.h"

namespace star {

/// Writes a waveform in the order of time. Each file format derives from it.
class WaveWriter {
 public:
  virtual ~WaveWriter() = default;

  /// Defines the signals that are shown, and gives each its first value. `table` must outlive it.
  void begin(const SignalTable& table, Time at, const std::uint64_t* values);

  void change(Time at, std::uint32_t track, const std::uint64_t* value);

  /// Extends the file to at least `at`.
  void end(Time at);

 protected:
  const SignalTable& table() const { return *table_; }

 private:
  virtual void enter_scope(std::string_view name) = 0;
  virtual void leave_scope() = 0;
  /// `reference` is the name within its scope, and its range.
  virtual void define(std::uint32_t track, const std::string& reference) = 0;
  virtual void begin_values(Time at) = 0;
  virtual void end_first_values() {}
  virtual void write_time(Time at) = 0;
  /// Every bit, the highest first.
  virtual void write_bits(std::uint32_t track, std::string_view digits) = 0;
  virtual void write_state(std::uint32_t track, std::string_view name) = 0;
  virtual void close() {}

  void define_all();
  void advance(Time at);

  const SignalTable* table_ = nullptr;
  Time now_ = 0;
  std::string digits_;
};

}  // namespace star
