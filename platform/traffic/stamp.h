#pragma once

#include <cstdint>
#include <optional>

#include "star/channel/context_generator.h"
#include "star/message/package.h"
#include "star/support/time.h"

namespace star {

/// What a synthetic message says about itself. Nothing travels beside the message, so this works
/// through any implementation of a link or a router.
///
/// In hexadecimal the payload reads: source (4 digits), sequence (8), check (4), the clock in which
/// it was generated (10), check (6).
struct Stamp {
  NodeId source = 0;
  std::uint32_t sequence = 0;  ///< Within its flow: source, destination, channel and VC.
  Cycle generated = 0;

  Package seal(const ContextLayout& layout, NodeId destination, unsigned channel,
               unsigned vc) const {
    Package package =
        ContextGenerator(layout, destination, vc)
            .build({generated << 24, std::uint64_t{source} << 48 | std::uint64_t{sequence} << 16});
    const std::uint64_t check = mix(mix(mix(package.payload.low) ^ package.payload.high) ^
                                    package.context.bits ^ std::uint64_t{channel} << 32);
    package.payload.low |= field(check, 0, 24);
    package.payload.high |= field(check, 24, 16);
    return package;
  }

  /// Gives nothing if any bit has changed, or if the message is at the wrong node or channel.
  static std::optional<Stamp> open(const ContextLayout& layout, const Package& package, NodeId node,
                                   unsigned channel) {
    const auto [low, high] = package.payload;
    const Stamp stamp{static_cast<NodeId>(high >> 48), static_cast<std::uint32_t>(high >> 16),
                      low >> 24};
    if (stamp.seal(layout, node, channel, layout.vc.of(package.context)) != package)
      return std::nullopt;
    return stamp;
  }

  /// Spreads every bit over the whole word.
  static constexpr std::uint64_t mix(std::uint64_t word) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    word = (word ^ word >> 32) * kGoldenRatio;
    return word ^ word >> 29;
  }
};

}  // namespace star
