#pragma once

#include <initializer_list>

#include "star/message/package.h"
#include "star/support/random.h"

namespace star {

/// All 165 bits at random, from a source of 64 at a time.
template <typename Source>
Package random_package(Source&& bits) {
  const std::uint64_t rest = bits();
  return {{bits(), bits()},
          {static_cast<std::uint32_t>(rest)},
          static_cast<std::uint32_t>(field(rest, kContextBits, kExtensionBits))};
}

inline Package random_package(RandomStream& random) {
  return random_package([&random] { return random.bits(); });
}

inline unsigned pick(RandomStream& random, std::initializer_list<unsigned> choices) {
  return choices.begin()[random.below(choices.size())];
}

}  // namespace star
