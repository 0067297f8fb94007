#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace star {

/// The name of each value of a signal, from zero up.
using StateNames = std::vector<std::string>;

/// The signals of a waveform. A track holds a value, and has one name or several.
struct SignalTable {
  struct Track {
    unsigned width = 1;
    std::size_t offset = 0;  ///< Of its value, among the words of all.
    std::shared_ptr<const StateNames> states;
    bool shown = false;    ///< If not, it is only watched for the trigger.
    bool changes = false;  ///< Within what was written.

    std::size_t words() const { return (width + 63) / 64; }
  };

  struct Name {
    static constexpr unsigned kHidden = ~0U;

    std::string text;  ///< With its scopes in front, joined by dots.
    std::uint32_t track = 0;
    unsigned glob = 0;  ///< The first that selects it.

    bool shown() const { return glob != kHidden; }
    std::string_view leaf() const { return std::string_view(text).substr(text.rfind('.') + 1); }
    std::string_view scope() const {
      const std::size_t dot = text.rfind('.');
      return std::string_view(text).substr(0, dot == std::string::npos ? 0 : dot);
    }
  };

  /// As `[11:0]`; empty for one bit, and for states.
  std::string range(const Name& name) const {
    const Track& track = tracks[name.track];
    return track.width == 1 || track.states ? "" : "[" + std::to_string(track.width - 1) + ":0]";
  }

  /// Calls `visit(track, value)` for each change of a list that holds, for each, the track's number
  /// and then the words of its value.
  template <typename Visit>
  void for_each_change(const std::vector<std::uint64_t>& changes, Visit&& visit) const {
    for (std::size_t at = 0; at < changes.size(); at += 1 + tracks[changes[at]].words()) {
      visit(static_cast<std::uint32_t>(changes[at]), &changes[at + 1]);
    }
  }

  std::vector<Track> tracks;
  std::vector<Name> names;
  std::size_t words = 0;
};

inline constexpr const char* kTopScope = "starvp";

}  // namespace star
