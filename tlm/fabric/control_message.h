#pragma once

#include <cstdint>
#include <optional>

#include "star/channel/context_generator.h"
#include "star/support/mix.h"

namespace star {

/// A single message between the hardware of two nodes. The rest of its payload is a check, so that
/// an error that SECDED missed loses it, and does no more.
struct ControlMessage {
  NodeId source = 0;
  std::uint64_t value = 0;
  std::uint16_t tag = 0;

  Package seal(const ContextLayout& layout, NodeId destination, unsigned vc) const {
    const std::uint64_t head = std::uint64_t{source} << 48 | std::uint64_t{tag} << 32;
    const std::uint64_t check = mix_bits(mix_bits(value + 1) ^ head ^ destination);
    return ContextGenerator(layout, destination, vc).build({value, head | field(check, 0, 32)});
  }

  static std::optional<ControlMessage> open(const ContextLayout& layout, const Package& package,
                                            NodeId node) {
    const auto [low, high] = package.payload;
    const ControlMessage message{static_cast<NodeId>(high >> 48), low,
                                 static_cast<std::uint16_t>(high >> 32)};
    if (message.seal(layout, node, layout.vc.of(package.context)) != package) return std::nullopt;
    return message;
  }
};

}  // namespace star
