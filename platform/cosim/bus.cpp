#include "platform/cosim/bus.h"

#include <algorithm>
#include <utility>

namespace star {

Bus::Bus(std::string name, unsigned lane_width, std::vector<std::string> lane_names)
    : name_(std::move(name)),
      lane_width_(lane_width),
      lanes_(std::max<std::size_t>(lane_names.size(), 1)),
      lane_names_(std::move(lane_names)),
      words_(lanes_ * lane_width_ / 64 + 2) {}

std::string Bus::lane_name(unsigned lane) const {
  return lane_names_.empty() ? name_ : lane_names_[lane] + "." + name_;
}

void Bus::put(unsigned lsb, unsigned width, std::uint64_t value) {
  const std::uint64_t mask = low_mask(width);
  const unsigned shift = lsb % 64;
  std::uint64_t* word = &words_[lsb / 64];
  word[0] = (word[0] & ~(mask << shift)) | (value & mask) << shift;
  // Two steps, since a shift by 64 is not defined.
  word[1] = (word[1] & ~(mask >> 1 >> (63 - shift))) | (value & mask) >> 1 >> (63 - shift);
}

/// Follows the stated bit order, not the model's way of cutting a package into words.
void Bus::set(unsigned lane, const Package& package) {
  const unsigned lsb = lane * lane_width_;
  put(lsb, 32, package.payload.low);
  put(lsb + 32, 32, package.payload.low >> 32);
  put(lsb + 64, 32, package.payload.high);
  put(lsb + 96, 32, package.payload.high >> 32);
  put(lsb + kPayloadBits, kExtensionBits, package.extension);
  put(lsb + kPayloadBits + kExtensionBits, kContextBits, package.context.bits);
}

void Bus::set(unsigned lane, const Message& message) {
  for (unsigned w = 0; w < kWordsPerMessage; ++w) {
    put(lane * lane_width_ + w * secded::kWordBits, secded::kWordBits, message.words[w]);
  }
}

void Bus::set(unsigned lane, const omb::FiberWords& fiber) {
  for (unsigned bit = 0; bit < lane_width_; bit += 32) {
    put(lane * lane_width_ + bit, std::min(32U, lane_width_ - bit), fiber[bit / 64] >> (bit % 64));
  }
}

void Bus::clear() { std::fill(words_.begin(), words_.end(), 0); }

Waveform::Value Bus::get(unsigned lane) const {
  Waveform::Value value{};
  for (unsigned bit = 0, from = lane * lane_width_; bit < lane_width_; ++bit, ++from) {
    value[bit / 64] |= field(words_[from / 64], from % 64, 1) << (bit % 64);
  }
  return value;
}

}  // namespace star
