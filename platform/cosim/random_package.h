#pragma once

#include <initializer_list>

#include "star/message/package.h"
#include "star/support/random.h"

namespace star {

/// All 165 bits at random.
inline Package random_package(RandomStream& random) {
  const std::uint64_t rest = random.bits();
  return {{random.bits(), random.bits()},
          {static_cast<std::uint32_t>(rest)},
          static_cast<std::uint32_t>(field(rest, kContextBits, kExtensionBits))};
}

inline unsigned pick(RandomStream& random, std::initializer_list<unsigned> choices) {
  return choices.begin()[random.below(choices.size())];
}

}  // namespace star
