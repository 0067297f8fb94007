#pragma once

#include <cstdint>
#include <optional>

#include "star/channel/context_generator.h"
#include "star/message/package.h"
#include "star/support/mix.h"
#include "star/support/time.h"

namespace star {

/// What a synthetic message says about itself. Nothing travels beside the message, so this works
/// through any implementation of a link or a router.
///
/// In hexadecimal the payload reads: source (4 digits), job (2), sequence (6), check (4), the clock
/// in which it was generated (10), check (6).
struct Stamp {
  static constexpr unsigned kSequenceBits = 24;

  /// Of which job, and which part of its packet.
  struct Part {
    std::uint8_t job = 0;
    bool first = true;
    bool last = true;
  };

  NodeId source = 0;
  std::uint32_t sequence = 0;  ///< Within its flow: source, destination, channel and VC.
  Cycle generated = 0;
  Part part{};

  Package seal(const ContextLayout& layout, NodeId destination, unsigned channel,
               unsigned vc) const {
    const std::uint64_t high = std::uint64_t{source} << 48 | std::uint64_t{part.job} << 40 |
                               field(sequence, 0, kSequenceBits) << 16;
    Package package = ContextGenerator(layout, destination, vc)
                          .build({generated << 24, high}, part.first, part.last);
    const std::uint64_t check = mix_bits(mix_bits(mix_bits(package.payload.low) ^ high) ^
                                         package.context.bits ^ std::uint64_t{channel} << 32);
    package.payload.low |= field(check, 0, 24);
    package.payload.high |= field(check, 24, 16);
    return package;
  }

  /// It means something only if it fits().
  static Stamp read(const ContextLayout& layout, const Package& package) {
    const auto [low, high] = package.payload;
    return {static_cast<NodeId>(high >> 48),
            static_cast<std::uint32_t>(field(high, 16, kSequenceBits)),
            low >> 24,
            {static_cast<std::uint8_t>(high >> 40), layout.first.set_in(package.context),
             layout.last.set_in(package.context)}};
  }

  /// False if any bit has changed, or if the message is at the wrong node or channel.
  bool fits(const ContextLayout& layout, const Package& package, NodeId node,
            unsigned channel) const {
    const Package sealed = seal(layout, node, channel, layout.vc.of(package.context));
    return ((sealed.payload.low ^ package.payload.low) |
            (sealed.payload.high ^ package.payload.high) |
            (sealed.context.bits ^ package.context.bits) |
            (sealed.extension ^ package.extension)) == 0;
  }

  static std::optional<Stamp> open(const ContextLayout& layout, const Package& package, NodeId node,
                                   unsigned channel) {
    const Stamp stamp = read(layout, package);
    return stamp.fits(layout, package, node, channel) ? std::optional(stamp) : std::nullopt;
  }
};

}  // namespace star
