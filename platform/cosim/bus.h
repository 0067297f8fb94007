#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "star/channel/omb.h"
#include "star/message/message.h"
#include "star/trace/waveform.h"

namespace star {

/// The value of one RTL port, made of equal lanes side by side, and stored as Verilator stores it.
class Bus {
 public:
  /// `lane_names` is empty for a port of one lane.
  Bus(std::string name, unsigned lane_width, std::vector<std::string> lane_names = {});

  const std::string& name() const { return name_; }
  unsigned lane_width() const { return lane_width_; }
  unsigned lanes() const { return lanes_; }
  unsigned width() const { return lanes_ * lane_width_; }

  /// As `out_valid_o`, or `plane3.port1.out_valid_o`.
  std::string lane_name(unsigned lane) const;

  /// The whole of a port of fewer than 64 bits.
  void set(std::uint64_t value) { words_[0] = value & low_mask(width()); }

  /// For lanes of fewer than 64 bits.
  void set(unsigned lane, std::uint64_t value) { put(lane * lane_width_, lane_width_, value); }

  /// Follows the stated bit order, not the model's way of cutting a package into words.
  void set(unsigned lane, const Package& package) {
    put_wide<kPackageBits>(lane, {package.payload.low, package.payload.high,
                                  field(package.extension, 0, kExtensionBits) |
                                      std::uint64_t{package.context.bits} << kExtensionBits});
  }

  void set(unsigned lane, const Message& message) {
    static_assert(secded::kWordBits == 40, "this spells out where the words cross 64 bits");
    const auto& w = message.words;
    put_wide<kMessageBits>(lane, {w[0] | w[1] << 40, w[1] >> 24 | w[2] << 16 | w[3] << 56,
                                  w[3] >> 8 | w[4] << 32, w[4] >> 32});
  }

  void set(unsigned lane, const omb::FiberWords& fiber) { put_wide<omb::kFiberBits>(lane, fiber); }
  void clear();

  Waveform::Value get(unsigned lane) const;

  /// `width` bits, at most 64, from bit `lsb` of the whole port.
  std::uint64_t bits(unsigned lsb, unsigned width) const {
    const std::uint64_t* word = &words_[lsb / 64];
    const unsigned shift = lsb % 64;
    // Two steps, since a shift by 64 is not defined.
    return (word[0] >> shift | word[1] << 1 << (63 - shift)) & ~std::uint64_t{0} >> (64 - width);
  }

  /// Least significant byte first.
  void* data() { return words_.data(); }
  const void* data() const { return words_.data(); }
  std::size_t bytes() const { return (width() + 7) / 8; }

  bool same_value(const Bus& other) const { return words_ == other.words_; }

 private:
  /// `width` is below 64.
  void put(unsigned lsb, unsigned width, std::uint64_t value) {
    const std::uint64_t mask = low_mask(width);
    const unsigned shift = lsb % 64;
    std::uint64_t* word = &words_[lsb / 64];
    value &= mask;
    word[0] = (word[0] & ~(mask << shift)) | value << shift;
    if (shift + width <= 64) return;
    word[1] = (word[1] & ~(mask >> 1 >> (63 - shift))) | value >> 1 >> (63 - shift);
  }

  template <unsigned kWidth>
  void put_wide(unsigned lane, const std::array<std::uint64_t, kWidth / 64 + 1>& value) {
    const unsigned lsb = lane * kWidth;
    const unsigned shift = lsb % 64;
    std::uint64_t* word = &words_[lsb / 64];
    std::uint64_t below = *word & low_mask(shift);
#pragma GCC unroll 4
    for (unsigned i = 0; i < kWidth / 64; ++i) {
      word[i] = below | value[i] << shift;
      below = value[i] >> 1 >> (63 - shift);
    }
    word[kWidth / 64] = (word[kWidth / 64] & ~low_mask(shift)) | below;
    put(lsb + kWidth / 64 * 64, kWidth % 64, value.back());
  }

  std::string name_;
  unsigned lane_width_;
  unsigned lanes_;
  std::vector<std::string> lane_names_;
  std::vector<std::uint64_t> words_;  ///< With a word to spare, so that any two can be read.
};

/// Whether the block with these inputs has a clock: it has if it has a reset.
bool is_clocked(const std::vector<Bus*>& inputs);

}  // namespace star
