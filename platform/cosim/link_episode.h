#pragma once

#include <cstdint>

#include "star/channel/link_config.h"
#include "star/support/random.h"

namespace star {

/// What a link goes through from one reset to the next.
struct LinkEpisode {
  /// Chance alone would hardly ever bring about the last four.
  enum class Plot : std::uint8_t {
    kFaults,       ///< Of every kind, on every fiber.
    kForgeries,    ///< Those, and errors that no check sees.
    kLateMarkers,  ///< Markers are spoiled, and others come just as their wait ends.
    kRelapses,     ///< An error follows most markers, before anything else is accepted.
    kSilence,      ///< No acknowledgement reaches the near end, until it gives up.
    kWholeWrap,    ///< Exactly a wrap of the counts is acknowledged between two checks for silence.
  };

  /// Plots and long fibers are dealt by the episode's `number`, so that a short run has them all.
  LinkEpisode(std::uint64_t number, unsigned data_channels, RandomStream& random);

  Plot plot;
  LinkConfig link;
  unsigned credits;
  bool at_node;
  Cycle length;
};

}  // namespace star
