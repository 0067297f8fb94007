#pragma once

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

}  // namespace star
