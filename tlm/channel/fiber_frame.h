#pragma once

#include <cstdint>

#include "star/message/message.h"

namespace star {

inline constexpr unsigned kFrameBits = kMessageBits + kLinkWordBits;

/// What a channel's fibers carry between them in one clock, training aside: the message in bits
/// 199:0 and the link word above. Also a pattern over those bits.
struct FiberFrame {
  Message message;
  std::uint64_t link_word = 0;

  bool bit(unsigned place) const {
    if (place >= kMessageBits) return field(link_word, place - kMessageBits, 1) != 0;
    return field(message.words[place / secded::kWordBits], place % secded::kWordBits, 1) != 0;
  }

  void flip(unsigned place) {
    if (place < kMessageBits) return message.flip(place);
    link_word ^= std::uint64_t{1} << (place - kMessageBits);
  }

  FiberFrame& operator^=(const FiberFrame& other) {
    message ^= other.message;
    link_word ^= other.link_word;
    return *this;
  }
};

/// What became of the frame of one clock on one physical channel, less the scrambling.
struct Passage {
  FiberFrame sent;
  FiberFrame hit;       ///< The bits that differ on arrival.
  unsigned fibers = 0;  ///< That the sender lit.
  bool dark = false;

  FiberFrame arrived() const { return FiberFrame(sent) ^= hit; }
};

}  // namespace star
