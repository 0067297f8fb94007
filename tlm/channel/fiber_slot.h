#pragma once

#include <cstdint>

#include "star/channel/link_config.h"
#include "star/message/message.h"
#include "star/support/time.h"

namespace star {

/// A message, or a link word, as its bits enter a physical channel's fibers, less the scrambling.
/// A clock with no slot stands for an idle message and a link word that bring nothing new.
struct FiberSlot {
  static constexpr std::uint64_t kNoLinkWord = ~std::uint64_t{0};

  Cycle entered = 0;
  std::uint64_t link_word = kNoLinkWord;  ///< If there is one, there is no message.
  Message message;
  Message errors;  ///< Which bits of `message` were hit. For the statistics, and for a CRC.
  std::uint64_t fibers =
      kLeastFibers;  ///< How many are lit. With none, they stay dark until the next message.
  LaneHealth lanes{};
  std::uint32_t reserved = 0;  ///< Fills the slot up to whole payloads.

  // These fill a slot where it lies, which is much quicker than making one and copying it.
  void hold_message(Cycle clock, const Message& arriving, const Message& hit, unsigned lit,
                    LaneHealth health = {}) {
    entered = clock;
    link_word = kNoLinkWord;
    message = arriving;
    errors = hit;
    fibers = lit;
    lanes = health;
  }
  void hold_word(Cycle clock, std::uint64_t arriving, unsigned lit) {
    hold_message(clock, {}, {}, lit);
    link_word = arriving;
  }
};

/// A slot that leaves or reaches the end of a physical channel.
struct PortSlot {
  PortId port = 0;
  FiberSlot slot;
};

}  // namespace star
