#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>

#include "star/message/message.h"
#include "star/support/random.h"
#include "star/support/time.h"

namespace star {

/// Independent bit errors in a stream of `width` bits a clock. It draws the gap to the next
/// error, so clean clocks cost nothing.
class BitErrors {
 public:
  BitErrors(unsigned width, double ber, Cycle start, const RandomStream& random);

  Cycle next_hit() const { return cycle_; }

  /// Gives the place of the next error within its clock, and draws the one after.
  unsigned take();

 private:
  void skip_from(std::uint64_t bit);

  RandomStream random_;
  GapDistribution gap_;
  unsigned width_;
  unsigned bit_ = 0;
  Cycle cycle_;
};

/// The errors of one direction of a channel, by the clock in which the bits enter the fiber.
/// The caller asks for every clock that is hit, in order.
class Fiber {
 public:
  Fiber(double ber, std::uint64_t seed, const std::string& name);

  void add_flip(Cycle at, const Message& errors) { flips_[at] ^= errors; }

  Cycle next_message_hit() const {
    return std::min(message_errors_.next_hit(), flips_.empty() ? kNever : flips_.begin()->first);
  }
  Cycle next_word_hit() const { return word_errors_.next_hit(); }

  Message take_message_errors();
  std::uint64_t take_word_errors();

 private:
  BitErrors message_errors_;
  BitErrors word_errors_;
  std::map<Cycle, Message> flips_;
};

}  // namespace star
