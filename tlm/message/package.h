#pragma once

#include <cstdint>

#include "star/support/bits.h"

#include "star_constants.h"

namespace star {

using NodeId = std::uint32_t;

inline constexpr unsigned kMaxNodes = 1U << kDestinationBits;
inline constexpr unsigned kMaxVcs = 1U << kVcBits;
inline constexpr unsigned kPayloadBytes = kPayloadBits / 8;
inline constexpr unsigned kPackageBits = kPayloadBits + kExtensionBits + kContextBits;

struct Payload {
  std::uint64_t low = 0;   ///< Bits 63:0.
  std::uint64_t high = 0;  ///< Bits 127:64.
};

/// The part of a package that cores and routers read. A ContextLayout gives it its meaning.
struct Context {
  std::uint32_t bits = 0;
};

/// The 165 bits that a message protects.
struct Package {
  Payload payload;
  Context context;
  /// Wide, so that a package has no padding and copies in whole words.
  std::uint32_t extension = 0;
};

constexpr bool operator==(const Package& a, const Package& b) {
  return a.payload.low == b.payload.low && a.payload.high == b.payload.high &&
         a.context.bits == b.context.bits && a.extension == b.extension;
}

constexpr bool operator!=(const Package& a, const Package& b) { return !(a == b); }

}  // namespace star
