#pragma once

#include <array>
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
  /// The stimulus is drawn so many clocks at a time, all with one kind of error. It divides 820.
  static constexpr unsigned kRun = 20;

  struct Draw {
    Package package;
    Message sent;
    Message arrived;
    DecodedMessage decoded;
  };

  bool sweeping() const { return clock_ < kWordsPerMessage * patterns_.size(); }
  void draw_run();
  void add_errors();
  void flip_at_random(unsigned count, unsigned first_word, unsigned words);
  void cover(const Draw& draw);

  Bus package_i_{"package_i", kPackageBits};
  Bus message_i_{"message_i", kMessageBits};
  Bus message_o_{"message_o", kMessageBits};
  Bus package_o_{"package_o", kPackageBits};
  Bus syndromes_o_{"syndromes_o", kCheckBits, {"word0", "word1", "word2", "word3", "word4"}};
  Bus corrected_o_{"corrected_o", 1};
  Bus uncorrectable_o_{"uncorrectable_o", 1};

  RandomStream random_;
  pcg64_fast noise_{random_.bits()};     ///< Here the draws are much of the cost of a clock.
  std::vector<std::uint64_t> patterns_;  ///< Every error of one or two bits in a word.
  std::uint64_t clock_ = 0;              ///< In which the run that is drawn next begins.
  std::array<Draw, kRun> run_;
  unsigned place_ = kRun;  ///< In the run.
  unsigned counted_ = 0;   ///< Clocks of it that count for the goals; one samples a random run.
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
