#pragma once

#include <array>
#include <cstdint>

#include "star/message/package.h"
#include "star/message/secded.h"

namespace star {

inline constexpr unsigned kMessageBits = kWordsPerMessage * secded::kWordBits;

/// The 200 bits that a channel carries in one clock; also a pattern of errors in them.
struct Message {
  std::array<std::uint64_t, kWordsPerMessage> words{};  ///< Word w is bits 40w+39:40w.

  void flip(unsigned bit) {
    words.at(bit / secded::kWordBits) ^= std::uint64_t{1} << (bit % secded::kWordBits);
  }

  bool any() const { return (words[0] | words[1] | words[2] | words[3] | words[4]) != 0; }

  /// How many bits are set.
  unsigned weight() const;

  Message& operator^=(const Message& errors) {
    for (unsigned w = 0; w < kWordsPerMessage; ++w) words[w] ^= errors.words[w];
    return *this;
  }
};

struct DecodedMessage {
  Package package;
  secded::Status status = secded::Status::kClean;  ///< The worst among the five words.
  std::array<std::uint8_t, kWordsPerMessage> syndromes{};
};

Message encode(const Package& package);
DecodedMessage decode(const Message& message);

}  // namespace star
