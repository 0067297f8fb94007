#include "star/channel/fiber.h"

#include "star/channel/link_config.h"
#include "star/channel/link_word.h"

namespace star {

BitErrors::BitErrors(unsigned width, double ber, Cycle start, const RandomStream& random)
    : random_(random), gap_(ber), width_(width), cycle_(start) {
  skip_from(0);
}

unsigned BitErrors::take() {
  const unsigned bit = bit_;
  skip_from(bit + 1);
  return bit;
}

void BitErrors::skip_from(std::uint64_t bit) {
  const std::uint64_t gap = gap_(random_);
  if (gap == GapDistribution::kEndless) {
    cycle_ = kNever;
    return;
  }
  cycle_ += (bit + gap) / width_;
  bit_ = (bit + gap) % width_;
}

Fiber::Fiber(double ber, std::uint64_t seed, const std::string& name)
    : message_errors_(kMessageBits, ber, LinkTiming::kToFiber, {seed, name + ".message"}),
      word_errors_(kLinkWordBits, ber, LinkTiming::kToFiber, {seed, name + ".link_word"}) {}

Message Fiber::take_message_errors() {
  const Cycle cycle = next_message_hit();
  Message errors;
  if (const auto flip = flips_.extract(cycle)) errors = flip.mapped();
  while (message_errors_.next_hit() == cycle) errors.flip(message_errors_.take());
  return errors;
}

std::uint64_t Fiber::take_word_errors() {
  const Cycle cycle = next_word_hit();
  std::uint64_t errors = 0;
  while (word_errors_.next_hit() == cycle) errors |= std::uint64_t{1} << word_errors_.take();
  return errors;
}

}  // namespace star
