#pragma once

#include <cstdint>

#include "star/channel/link_config.h"
#include "star/support/random.h"

namespace star {

/// What a link goes through from one reset to the next.
struct LinkEpisode {
  /// Chance alone would hardly ever bring about the last six.
  enum class Plot : std::uint8_t {
    kFaults,       ///< Of every kind, on every fiber.
    kForgeries,    ///< Those, and errors that no check sees.
    kLateMarkers,  ///< Markers are spoiled, and others come just as their wait ends.
    kLostMarkers,  ///< Every marker is spoiled, and the light flickers, until no step is left.
    kRelapses,     ///< An error follows most markers, before anything else is accepted.
    kLoneErrors,   ///< One follows each recovery, until the attempts' numbers have wrapped.
    kSilence,      ///< No acknowledgement reaches the near end, until it gives up.
    kWholeWrap,    ///< Exactly a wrap of the counts is acknowledged between two checks for silence.
  };

  /// Plots and long fibers are dealt by the episode's `number`, so that a short run has them all.
  LinkEpisode(std::uint64_t number, unsigned data_channels, RandomStream& random);

  /// Its plot leaves no room for faults at random.
  bool calm() const { return plot >= Plot::kLoneErrors; }

  Plot plot;
  LinkConfig link;
  unsigned credits;
  bool at_node;
  Cycle length;
  Cycle forged_from = kNever;  ///< Errors that no check sees come from this clock on,
  Cycle silent_from = kNever;  ///< and no acknowledgement reaches the near end from this.
};

}  // namespace star
