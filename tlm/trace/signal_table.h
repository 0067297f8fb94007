#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace star {

/// The name of each value of a signal, from zero up.
using StateNames = std::vector<std::string>;

/// A signal of a waveform.
struct Track {
  static constexpr unsigned kHidden = ~0U;

  std::string name;  ///< With its scopes in front, joined by dots.
  unsigned width = 1;
  std::size_t offset = 0;  ///< Of its value, among the words of all.
  std::shared_ptr<const StateNames> states;
  unsigned glob = 0;     ///< The first that selects it.
  bool changes = false;  ///< Within what was written.

  /// If not, it is only watched for the trigger.
  bool shown() const { return glob != kHidden; }
  std::size_t words() const { return (width + 63) / 64; }

  std::string_view leaf() const { return std::string_view(name).substr(name.rfind('.') + 1); }
  std::string_view scope() const {
    const std::size_t dot = name.rfind('.');
    return std::string_view(name).substr(0, dot == std::string::npos ? 0 : dot);
  }

  /// As `[11:0]`; empty for one bit, and for states.
  std::string range() const {
    return width == 1 || states ? "" : "[" + std::to_string(width - 1) + ":0]";
  }
};

struct SignalTable {
  /// Calls `visit(track, value)` for each change of a list that holds, for each, the track's number
  /// and then the words of its value.
  template <typename Visit>
  void for_each_change(const std::vector<std::uint64_t>& changes, Visit&& visit) const {
    for (std::size_t at = 0; at < changes.size(); at += 1 + tracks[changes[at]].words()) {
      visit(static_cast<std::uint32_t>(changes[at]), &changes[at + 1]);
    }
  }

  std::vector<Track> tracks;
  std::size_t words = 0;
};

inline constexpr const char* kTopScope = "starvp";

}  // namespace star
