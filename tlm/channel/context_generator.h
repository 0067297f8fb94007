#pragma once

#include <cstdint>

#include "star/message/context_layout.h"

namespace star {

/// Builds a node's outgoing packages from payloads and the context that it was programmed with.
/// A router's cores need none: their packages come with a context.
class ContextGenerator {
 public:
  /// Throws std::invalid_argument if `program` does not fit the bits that the layout leaves.
  ContextGenerator(const ContextLayout& layout, NodeId destination, unsigned vc,
                   std::uint32_t program = 0)
      : context_(layout.destination.place(destination) | layout.vc.place(vc) | layout.valid.mask() |
                 (program == 0 ? 0 : layout.place_program(program))),
        first_(layout.first.mask()),
        last_(layout.last.mask()) {}

  Package build(const Payload& payload, bool first = true, bool last = true,
                std::uint32_t extension = kRawBytes) const {
    return {payload, {context_ | (first ? first_ : 0) | (last ? last_ : 0)}, extension};
  }

 private:
  std::uint32_t context_;
  std::uint32_t first_;
  std::uint32_t last_;
};

}  // namespace star
