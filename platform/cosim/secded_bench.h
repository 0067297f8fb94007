#pragma once

#include <bitset>
#include <cstdint>
#include <vector>

#include "star/support/random.h"

#include "platform/cosim/goals.h"

namespace star {

/// Encodes a random package in each clock, and decodes it with errors. The first 820 clocks have
/// every single and double error of a word, and the first 4,100 each of those in every word.
/// Random errors follow, from none to noise, and dark and stuck fibers.
class SecdedBench : public Bench {
 public:
  explicit SecdedBench(std::uint64_t seed);

  void step() override;
  Coverage coverage() const override;

 private:
  Message choose_errors(const Message& sent);
  void cover(const Message& errors, const Package& sent, const DecodedMessage& decoded);

  Bus package_i_{"package_i", kPackageBits};
  Bus message_i_{"message_i", kMessageBits};
  Bus message_o_{"message_o", kMessageBits};
  Bus package_o_{"package_o", kPackageBits};
  Bus syndromes_o_{"syndromes_o", kCheckBits, {"word0", "word1", "word2", "word3", "word4"}};
  Bus corrected_o_{"corrected_o", 1};
  Bus uncorrectable_o_{"uncorrectable_o", 1};

  RandomStream random_;
  std::vector<std::uint64_t> patterns_;  ///< Every error of one or two bits in a word.
  std::uint64_t clock_ = 0;
  std::bitset<secded::kWordBits> singles_;
  std::bitset<secded::kWordBits * secded::kWordBits> doubles_;  ///< By lower bit, then higher.

  CoverGroup group_;
  CoverPoint& clean_ = group_.add("clean");
  CoverPoint& miscorrected_ = group_.add("miscorrected");
  CoverPoint& flips_ = group_.add("flips", {numbered("word", kWordsPerMessage),
                                            {"one", "two", "three", "more"},
                                            {"alone", "with_others"}});
};

}  // namespace star
