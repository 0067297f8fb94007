#pragma once

#include <cstdint>

#include "star/message/package.h"

namespace star {

/// Builds a node's outgoing packages from payloads and the context that it was programmed with.
/// A router's cores need none: their packages come with a context.
class ContextGenerator {
 public:
  constexpr ContextGenerator(NodeId destination, unsigned vc, unsigned program = 0)
      : context_(destination << kDestinationLsb | vc << kVcLsb | 1U << kValidBit |
                 program << kProgramLsb) {}

  constexpr Package build(const Payload& payload, bool first = true, bool last = true) const {
    return {payload,
            {context_ | static_cast<std::uint32_t>(first) << kFirstBit |
             static_cast<std::uint32_t>(last) << kLastBit},
            kRawBytes};
  }

 private:
  std::uint32_t context_;
};

}  // namespace star
