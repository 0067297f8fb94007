#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "star/trace/signal_glob.h"
#include "star/trace/signal_table.h"

namespace star {

/// Waits for a signal to change: as `GLOB`, to anything but zero; as `GLOB=VALUE`, to a number or
/// to a state of that name.
class Trigger {
 public:
  explicit Trigger(const std::string& condition);

  /// Whether the signal could fire it.
  bool concerns(const std::string& name, unsigned width, const StateNames* states);

  /// For a track that concerns it.
  void watch(std::uint32_t index, const Track& track);

  /// Throws std::invalid_argument if no signal could fire it.
  void require_signals() const;

  /// Whether a track's change to this value fires it.
  bool is_fired_by(std::uint32_t index, const std::uint64_t* value) const;

 private:
  std::optional<std::vector<std::uint64_t>> value_for(unsigned width,
                                                      const StateNames* states) const;

  std::string condition_;
  SignalGlob glob_;
  std::optional<std::string> value_;
  std::string refusal_;                              ///< Why the first match cannot take the value.
  std::vector<std::vector<std::uint64_t>> watches_;  ///< By track: the value, or no words.
};

}  // namespace star
