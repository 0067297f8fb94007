#include "platform/cosim/secded_bench.h"

#include <algorithm>
#include <utility>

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

void SecdedBench::draw_run() {
  for (Draw& draw : run_) draw.package = random_package(noise_);
  for (Draw& draw : run_) draw.arrived = draw.sent = encode(draw.package);
  add_errors();
  for (Draw& draw : run_) draw.decoded = decode(draw.arrived);
  counted_ = sweeping() ? kRun : 1;
  clock_ += kRun;
  place_ = 0;
}

void SecdedBench::add_errors() {
  if (sweeping()) {
    for (std::uint64_t clock = clock_; clock < clock_ + kRun; ++clock) {
      run_[clock % kRun].arrived.words[(clock + clock / patterns_.size()) % kWordsPerMessage] ^=
          patterns_[clock % patterns_.size()];
    }
    return;
  }
  const unsigned kind = random_.below(16);
  if (kind == 3) return flip_at_random(3 + random_.below(3), random_.below(kWordsPerMessage), 1);
  if (kind > 3) return flip_at_random(random_.below(9), 0, kWordsPerMessage);
  // Noise, and dark and stuck fibers.
  const std::uint64_t level = kind == 1 ? 0 : low_mask(kWordBits);
  for (Draw& draw : run_) {
    for (std::uint64_t& word : draw.arrived.words) word = kind == 0 ? noise_() & level : level;
  }
}

/// The places are the digits of one random fraction.
void SecdedBench::flip_at_random(unsigned count, unsigned first_word, unsigned words) {
  for (Draw& draw : run_) {
    std::uint64_t fraction = noise_();
    const auto digit = [&](unsigned base) {
      return (std::exchange(fraction, fraction * base) >> 32) * base >> 32;
    };
    for (unsigned n = 0; n < count; ++n) {
      const std::uint64_t word = first_word + digit(words);
      draw.arrived.words[word] ^= std::uint64_t{1} << digit(kWordBits);
    }
  }
}

void SecdedBench::step() {
  if (place_ == kRun) draw_run();
  if (place_ < counted_) cover(run_[place_]);
  const auto& [package, sent, arrived, decoded] = run_[place_++];
  package_i_.set(0, package);
  message_o_.set(0, sent);
  message_i_.set(0, arrived);
  package_o_.set(0, decoded.package);
  std::uint64_t syndromes = 0;
  for (unsigned w = 0; w < kWordsPerMessage; ++w) {
    syndromes |= std::uint64_t{decoded.syndromes[w]} << w * kCheckBits;
  }
  syndromes_o_.set(syndromes);
  corrected_o_.set(decoded.status == secded::Status::kCorrected ? 1 : 0);
  uncorrectable_o_.set(decoded.status == secded::Status::kUncorrectable ? 1 : 0);
}

/// An error counts only where it is the message's only one, so that nothing masks its flags.
void SecdedBench::cover(const Draw& draw) {
  Message errors = draw.sent;
  errors ^= draw.arrived;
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
  const bool flagged = draw.decoded.status == secded::Status::kUncorrectable;
  if (!flagged && draw.decoded.package != draw.package) miscorrected_.hit();
}

Coverage SecdedBench::coverage() const {
  Coverage coverage = group_.coverage();
  coverage.insert(coverage.begin(),
                  {{"single_errors", singles_.count()}, {"double_errors", doubles_.count()}});
  return coverage;
}

}  // namespace star
