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

/// `count` is below 64, and the word after the one with bit `first` must exist, as for merge().
std::uint64_t extract(const std::uint64_t* words, unsigned first, unsigned count) {
  const unsigned shift = first % 64;
  return (words[first / 64] >> shift | words[first / 64 + 1] << 1 << (63 - shift)) &
         low_mask(count);
}

template <typename Words>
void merge(Words& words, unsigned first, std::uint64_t bits) {
  const unsigned shift = first % 64;
  words[first / 64] ^= bits << shift;
  words[first / 64 + 1] ^= bits >> 1 >> (63 - shift);
}

FiberFrame frame_at(const std::uint64_t* words, unsigned first) {
  FiberFrame frame;
  for (unsigned w = 0; w < kWordsPerMessage; ++w) {
    frame.message.words[w] = extract(words, first + w * secded::kWordBits, secded::kWordBits);
  }
  frame.link_word = extract(words, first + kMessageBits, kLinkWordBits);
  return frame;
}

unsigned key_start(Cycle entered) {
  return (entered - LinkTiming::kToFiber) % kPeriod * kScramblerStep % kPeriod;
}

std::uint64_t training(unsigned fiber) {
  return field(kTraining, fiber * kTrainingBits, kTrainingBits);
}

using FrameWords = std::array<std::uint64_t, kFrameBits / 64 + 2>;

/// Deals a frame to `kLit` fibers and back, a piece at a time. A fiber's bits of a piece close up
/// in runs of 1, 2, 4... bits.
template <unsigned kLit>
class Dealer {
 public:
  /// Unrolled, so that every place is a constant and the words stay in registers.
  static Wires deal(const FrameWords& frame) {
    Wires wires;
#pragma GCC unroll 4
    for (unsigned fiber = 0; fiber < kFibers; ++fiber) {
      std::array<std::uint64_t, 4> words = {fiber < kLit ? training(fiber) : 0, 0, 0, 0};
#pragma GCC unroll 5
      for (unsigned first = 0; first < kFrameBits; first += kPiece) {
        std::uint64_t bits =
            fiber < kLit ? extract(frame.data(), first, kPiece) >> fiber & kRuns[0] : 0;
        for (unsigned step = 0; step < kSteps; ++step) {
          bits = (bits | bits >> gap(step)) & kRuns[step + 1];
        }
        merge(words, kTrainingBits + first / kLit, bits);
      }
      wires[fiber] = {words[0], words[1], words[2]};
    }
    return wires;
  }

  static void collect(const Wires& wires, FrameWords& frame) {
    for (unsigned fiber = 0; fiber < kLit; ++fiber) {
      const std::array<std::uint64_t, 4> padded = {wires[fiber][0], wires[fiber][1],
                                                   wires[fiber][2]};
      for (unsigned first = 0; first < kFrameBits; first += kPiece) {
        std::uint64_t bits = extract(padded.data(), kTrainingBits + first / kLit, kPiece / kLit);
        for (unsigned step = kSteps; step-- != 0;) bits = (bits | bits << gap(step)) & kRuns[step];
        merge(frame, first, bits << fiber);
      }
    }
  }

 private:
  static constexpr unsigned kPiece = 60;  ///< A multiple of every number of fibers.
  static constexpr unsigned kSteps = kLit == 4 ? 4 : 5;

  static constexpr unsigned gap(unsigned step) { return (kLit - 1) << step; }

  /// Where one fiber's bits lie before each step, and after the last.
  static constexpr auto kRuns = [] {
    std::array<std::uint64_t, kSteps + 1> runs{};
    for (unsigned step = 0; step <= kSteps; ++step) {
      for (unsigned bit = 0; bit < kPiece / kLit; ++bit) {
        runs[step] |= std::uint64_t{1} << ((bit >> step << step) * kLit + bit % (1U << step));
      }
    }
    return runs;
  }();
};

template <typename Use>
auto with_dealer(unsigned fibers, Use&& use) {
  if (fibers == 2) return use(Dealer<2>());
  if (fibers == 3) return use(Dealer<3>());
  return use(Dealer<4>());
}

}  // namespace

FiberFrame scrambler_key(Cycle entered) {
  return frame_at(sequence_words().data(), key_start(entered));
}

Wires spread(FiberFrame frame, unsigned fibers, Cycle entered) {
  FrameWords words{};
#pragma GCC unroll 5
  for (unsigned w = 0; w < kWordsPerMessage; ++w) {
    merge(words, w * secded::kWordBits, frame.message.words[w]);
  }
  merge(words, kMessageBits, frame.link_word);
  const std::uint64_t* sequence = sequence_words().data();
  const unsigned start = key_start(entered);
#pragma GCC unroll 5
  for (unsigned first = 0; first < kFrameBits; first += kFrameBits / 4) {
    merge(words, first, extract(sequence, start + first, kFrameBits / 4));
  }
  return with_dealer(fibers, [&](auto dealer) { return dealer.deal(words); });
}

FiberFrame gather(const Wires& wires, unsigned fibers, Cycle entered) {
  FrameWords words{};
  with_dealer(fibers, [&](auto dealer) { dealer.collect(wires, words); });
  return frame_at(words.data(), 0) ^= scrambler_key(entered);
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
