#include "platform/cosim/secded_bench.h"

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
  for (const std::uint64_t word : errors.words) {
    if (__builtin_popcountll(word) != weight) continue;
    if (weight == 1) singles_.insert(word);
    if (weight == 2) doubles_.insert(word);
  }
  if (weight == 0) ++clean_;
  if (decoded.status != secded::Status::kUncorrectable && decoded.package != sent) ++miscorrected_;
}

Coverage SecdedBench::coverage() const {
  return {{"single_errors", singles_.size()},
          {"double_errors", doubles_.size()},
          {"clean", clean_},
          {"miscorrected", miscorrected_}};
}

}  // namespace star
