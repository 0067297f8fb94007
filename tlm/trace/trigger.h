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

  /// For a name that concerns it, once that is in the table.
  void watch(const SignalTable& table, std::uint32_t name);

  /// Throws std::invalid_argument if no signal could fire it.
  void require_signals() const;

  /// Gives the name that fires it, if this change does.
  std::optional<std::uint32_t> fired_by(std::uint32_t track, const std::uint64_t* value,
                                        std::size_t words) const;

 private:
  struct Watch {
    std::uint32_t name;
    std::vector<std::uint64_t> value;
  };

  std::optional<std::vector<std::uint64_t>> value_for(unsigned width,
                                                      const StateNames* states) const;

  std::string condition_;
  SignalGlob glob_;
  std::optional<std::string> value_;
  std::string refusal_;                        ///< Why the first match cannot take the value.
  std::vector<std::optional<Watch>> watches_;  ///< By track.
};

}  // namespace star
