#include "star/trace/trigger.h"

#include <algorithm>
#include <regex>
#include <stdexcept>

#include <fmt/format.h>

namespace star {
namespace {

using Words = std::vector<std::uint64_t>;

/// Decimal, or hexadecimal after `0x`. Gives nothing if it is neither, or does not fit.
std::optional<Words> parse_number(const std::string& text, unsigned width) {
  static const std::regex kNumber("[0-9]+|0x[0-9a-fA-F]+");
  if (!std::regex_match(text, kNumber)) return std::nullopt;
  const bool hexadecimal = text.rfind("0x", 0) == 0;
  Words words((width + 63) / 64);
  for (const char digit : text.substr(hexadecimal ? 2 : 0)) {
    __uint128_t carry = std::stoul(std::string(1, digit), nullptr, 16);
    for (std::uint64_t& word : words) {
      carry += __uint128_t{word} * (hexadecimal ? 16 : 10);
      word = static_cast<std::uint64_t>(carry);
      carry >>= 64;
    }
    if (carry != 0 || words.back() >> 1 >> ((width - 1) % 64) != 0) return std::nullopt;
  }
  return words;
}

}  // namespace

Trigger::Trigger(const std::string& condition)
    : condition_(condition),
      glob_(condition.substr(0, condition.find('=')), SignalGlob::Reach::kSignal) {
  if (const std::size_t equals = condition.find('='); equals != std::string::npos) {
    value_ = condition.substr(equals + 1);
  }
}

std::optional<Words> Trigger::value_for(unsigned width, const StateNames* states) const {
  if (!value_) return Words((width + 63) / 64);
  if (states == nullptr) return parse_number(*value_, width);
  const auto state = std::find(states->begin(), states->end(), *value_);
  if (state == states->end()) return std::nullopt;
  return Words{static_cast<std::uint64_t>(state - states->begin())};
}

bool Trigger::concerns(const std::string& name, unsigned width, const StateNames* states) {
  if (!glob_.matches(name)) return false;
  if (value_for(width, states)) return true;
  if (refusal_.empty()) {
    refusal_ = states == nullptr ? fmt::format("{} is a {}-bit number", name, width)
                                 : fmt::format("{} is one of {}", name, fmt::join(*states, ", "));
  }
  return false;
}

void Trigger::watch(std::uint32_t index, const Track& track) {
  watches_.resize(index + 1);
  watches_[index] = *value_for(track.width, track.states.get());
}

void Trigger::require_signals() const {
  glob_.require_match("--trigger");
  if (!watches_.empty()) return;
  throw std::invalid_argument(
      fmt::format("--trigger '{}': no such signal can take that value; {}", condition_, refusal_));
}

bool Trigger::is_fired_by(std::uint32_t index, const std::uint64_t* value) const {
  if (index >= watches_.size() || watches_[index].empty()) return false;
  return std::equal(watches_[index].begin(), watches_[index].end(), value) == value_.has_value();
}

}  // namespace star
