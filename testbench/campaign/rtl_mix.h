#pragma once

#include <cstdint>
#include <string>

#include "testbench/support/command.h"

namespace star {

/// A platform, and a choice of its routers and links to swap for RTL or to shadow.
struct RtlMix {
  std::string platform;  ///< The text of its file.
  Words settings;        ///< Each as for `--set`, as are the next.
  Words rtl;
  std::string program{};

  /// A platform file, with the rest of the command in a comment.
  std::string describe() const;
};

/// A schedule of the fault campaign with some of noise, short timeouts, whole bundles, a larger
/// tree, memory transfers and a program. It depends on `number` and `seed` alone.
RtlMix make_rtl_mix(std::uint64_t seed, std::uint64_t number);

/// Runs it with its RTL and without. Says how the results or the program's output differ, if at
/// all.
std::string compare_with_model(const RtlMix& mix);

}  // namespace star
