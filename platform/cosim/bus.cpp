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

template <unsigned kWidth>
void Bus::put_wide(unsigned lane, const std::array<std::uint64_t, kWidth / 64 + 1>& value) {
  const unsigned lsb = lane * kWidth;
  const unsigned shift = lsb % 64;
  std::uint64_t* word = &words_[lsb / 64];
  std::uint64_t below = *word & low_mask(shift);
  for (unsigned i = 0; i < kWidth / 64; ++i) {
    word[i] = below | value[i] << shift;
    below = value[i] >> 1 >> (63 - shift);
  }
  word[kWidth / 64] = (word[kWidth / 64] & ~low_mask(shift)) | below;
  put(lsb + kWidth / 64 * 64, kWidth % 64, value.back());
}

/// Follows the stated bit order, not the model's way of cutting a package into words.
void Bus::set(unsigned lane, const Package& package) {
  put_wide<kPackageBits>(lane, {package.payload.low, package.payload.high,
                                field(package.extension, 0, kExtensionBits) |
                                    std::uint64_t{package.context.bits} << kExtensionBits});
}

void Bus::set(unsigned lane, const Message& message) {
  static_assert(secded::kWordBits == 40, "this spells out where the words cross 64 bits");
  const auto& w = message.words;
  put_wide<kMessageBits>(lane, {w[0] | w[1] << 40, w[1] >> 24 | w[2] << 16 | w[3] << 56,
                                w[3] >> 8 | w[4] << 32, w[4] >> 32});
}

void Bus::set(unsigned lane, const omb::FiberWords& fiber) {
  put_wide<omb::kFiberBits>(lane, fiber);
}

void Bus::clear() { std::fill(words_.begin(), words_.end(), 0); }

Waveform::Value Bus::get(unsigned lane) const {
  Waveform::Value value{};
  for (unsigned bit = 0; bit < lane_width_; bit += 64) {
    value[bit / 64] = bits(lane * lane_width_ + bit, std::min(64U, lane_width_ - bit));
  }
  return value;
}

bool is_clocked(const std::vector<Bus*>& inputs) {
  return std::any_of(inputs.begin(), inputs.end(),
                     [](const Bus* bus) { return bus->name() == "rst_ni"; });
}

}  // namespace star
