#include "platform/cosim/secded_bench.h"

#include <algorithm>

#include "platform/cosim/random_package.h"

namespace star {

using secded::kWordBits;

SecdedBench::SecdedBench(std::uint64_t seed) : random_(seed, "cosim.secded") {
  inputs = {&package_i_, &message_i_};
  outputs = {&message_o_, &syndromes_o_, &uncorrectable_o_, &corrected_o_, &package_o_};
  for (unsigned high = 0; high < kWordBits; ++high) {
    for (unsigned low = 0; low <= high; ++low) {
      patterns_.push_back(std::uint64_t{1} << high | std::uint64_t{1} << low);
    }
  }
}

Message SecdedBench::choose_errors(const Message& sent) {
  Message errors;
  const std::uint64_t sweep = clock_ / patterns_.size();
  if (sweep < kWordsPerMessage) {
    errors.words[(clock_ + sweep) % kWordsPerMessage] = patterns_[clock_ % patterns_.size()];
    return errors;
  }
  switch (random_.below(16)) {
    case 0:
      for (std::uint64_t& word : errors.words) word = random_.bits() & low_mask(kWordBits);
      return errors;
    case 1:
      return sent;
    case 2:
      errors.words.fill(low_mask(kWordBits));
      return errors ^= sent;
    case 3:
      for (unsigned flips = 3 + random_.below(3); flips != 0; --flips) {
        errors.words[clock_ % kWordsPerMessage] |= std::uint64_t{1} << random_.below(kWordBits);
      }
      return errors;
    default:
      for (unsigned flips = random_.below(9); flips != 0; --flips) {
        errors.flip(random_.below(kMessageBits));
      }
      return errors;
  }
}

void SecdedBench::step() {
  const Package package = random_package(random_);
  Message message = encode(package);
  package_i_.set(0, package);
  message_o_.set(0, message);

  const Message errors = choose_errors(message);
  message ^= errors;
  const DecodedMessage decoded = decode(message);
  message_i_.set(0, message);
  package_o_.set(0, decoded.package);
  for (unsigned w = 0; w < kWordsPerMessage; ++w) syndromes_o_.set(w, decoded.syndromes[w]);
  corrected_o_.set(decoded.status == secded::Status::kCorrected ? 1 : 0);
  uncorrectable_o_.set(decoded.status == secded::Status::kUncorrectable ? 1 : 0);
  cover(errors, package, decoded);
  ++clock_;
}

/// An error counts only where it is the message's only one, so that nothing masks its flags.
void SecdedBench::cover(const Message& errors, const Package& sent, const DecodedMessage& decoded) {
  const int weight = static_cast<int>(errors.weight());
  for (unsigned w = 0; w < kWordsPerMessage; ++w) {
    const std::uint64_t word = errors.words[w];
    const int flips = __builtin_popcountll(word);
    if (flips != 0) flips_.hit(w, std::min(flips, 4) - 1, flips != weight);
    if (flips != weight) continue;
    if (weight == 1) singles_.set(__builtin_ctzll(word));
    if (weight == 2)
      doubles_.set(__builtin_ctzll(word) * kWordBits + __builtin_ctzll(word & (word - 1)));
  }
  if (weight == 0) clean_.hit();
  if (decoded.status != secded::Status::kUncorrectable && decoded.package != sent)
    miscorrected_.hit();
}

Coverage SecdedBench::coverage() const {
  Coverage coverage = group_.coverage();
  coverage.insert(coverage.begin(),
                  {{"single_errors", singles_.count()}, {"double_errors", doubles_.count()}});
  return coverage;
}

}  // namespace star
