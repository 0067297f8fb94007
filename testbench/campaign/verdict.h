#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "testbench/unit/fabric_rig.h"

namespace star {

/// What a finished run shows of the links' promise.
struct Verdict {
  enum class Kind : std::uint8_t {
    kFlawless,      ///< Every channel is up, and every message arrived once and in order.
    kNoPath,        ///< A channel is down, and the faults left it no way. Only messages were lost.
    kSecdedMissed,  ///< A receiver accepted an error that SECDED missed.
    kBroken,        ///< Anything else, and any hang.
  };
  static constexpr std::array kNames = {"flawless", "no path", "SECDED missed", "broken"};

  Kind kind = Kind::kFlawless;
  std::string reason{};  ///< Why the promise is broken.
};

/// Whether a path was left is judged from the faults, and from who holds the spare.
Verdict judge(const TrafficRun& run);

}  // namespace star
