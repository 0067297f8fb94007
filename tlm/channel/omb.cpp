#include "star/channel/omb.h"

#include <bitset>

#include "star/channel/link_config.h"

namespace star::omb {
namespace {

constexpr unsigned kDegree = 15;
constexpr unsigned kPeriod = (1U << kDegree) - 1;

/// The sequence, with its start repeated so that a frame's worth can be read from any place.
using Sequence = std::bitset<kPeriod + kFrameBits + 64>;

const std::array<std::uint64_t, Sequence().size() / 64 + 1>& sequence_words() {
  static const auto words = [] {
    Sequence bits = kScramblerSeed;
    for (unsigned n = kDegree; n < bits.size(); ++n) bits[n] = bits[n - 15] != bits[n - 14];
    std::array<std::uint64_t, Sequence().size() / 64 + 1> packed{};
    for (unsigned n = 0; n < bits.size(); ++n) {
      packed[n / 64] |= static_cast<std::uint64_t>(bits[n]) << (n % 64);
    }
    return packed;
  }();
  return words;
}

std::uint64_t sequence_bits(unsigned first, unsigned count) {
  const auto& words = sequence_words();
  const unsigned shift = first % 64;
  return (words[first / 64] >> shift | words[first / 64 + 1] << 1 << (63 - shift)) &
         low_mask(count);
}

std::uint64_t training(unsigned fiber) {
  return field(kTraining, fiber * kTrainingBits, kTrainingBits);
}

}  // namespace

FiberFrame scrambler_key(Cycle entered) {
  const unsigned first = (entered - LinkTiming::kToFiber) % kPeriod * kScramblerStep % kPeriod;
  FiberFrame key;
  for (unsigned w = 0; w < kWordsPerMessage; ++w) {
    key.message.words[w] = sequence_bits(first + w * secded::kWordBits, secded::kWordBits);
  }
  key.link_word = sequence_bits(first + kMessageBits, kLinkWordBits);
  return key;
}

Wires spread(FiberFrame frame, unsigned fibers, Cycle entered) {
  frame ^= scrambler_key(entered);
  Wires wires{};
  for (unsigned fiber = 0; fiber < fibers; ++fiber) wires[fiber][0] = training(fiber);
  unsigned fiber = 0;
  unsigned place = kTrainingBits;
  const auto deal = [&](std::uint64_t word, unsigned bits) {
    for (; bits != 0; --bits, word >>= 1) {
      wires[fiber][place / 64] |= (word & 1) << (place % 64);
      if (++fiber != fibers) continue;
      fiber = 0;
      ++place;
    }
  };
  for (const std::uint64_t word : frame.message.words) deal(word, secded::kWordBits);
  deal(frame.link_word, kLinkWordBits);
  return wires;
}

unsigned trained(const Wires& wires, unsigned fibers) {
  unsigned whole = 0;
  for (unsigned fiber = 0; fiber < fibers; ++fiber) {
    whole |= static_cast<unsigned>(field(wires[fiber][0], 0, kTrainingBits) == training(fiber))
             << fiber;
  }
  return whole;
}

}  // namespace star::omb
