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
