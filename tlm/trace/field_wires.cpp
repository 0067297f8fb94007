#include "star/trace/field_wires.h"

#include <algorithm>
#include <regex>

#include <fmt/core.h>

#include "star/message/message.h"
#include "star/trace/state_names.h"

namespace star {
namespace {

/// Copies bits to a place that holds zeros.
void copy_bits(const std::uint64_t* from, unsigned lsb, unsigned width, Waveform::Value& to,
               unsigned place = 0) {
  while (width != 0) {
    const unsigned step = std::min({width, 64 - lsb % 64, 64 - place % 64, 32U});
    to[place / 64] |= field(from[lsb / 64], lsb % 64, step) << (place % 64);
    lsb += step;
    place += step;
    width -= step;
  }
}

/// The package, uncorrected, with all the check bits above it.
Waveform::Value gather_message(const std::uint64_t* message) {
  Waveform::Value sorted{};
  for (unsigned word = 0; word < kWordsPerMessage; ++word) {
    const unsigned lsb = word * secded::kWordBits;
    copy_bits(message, lsb, kDataBits, sorted, word * kDataBits);
    copy_bits(message, lsb + kDataBits, kCheckBits, sorted, kPackageBits + word * kCheckBits);
  }
  return sorted;
}

/// Verilator's VCD keeps no enumerators.
const StateNames* known_states(const std::string& name, unsigned width) {
  static const std::regex kSelector(R"(incoming\w*\.state_[dq]$)");
  if (width != 2) return nullptr;
  if (name.find(".state_") != std::string::npos && std::regex_search(name, kSelector)) {
    return &selector_state_names();
  }
  return name.substr(name.rfind('.') + 1) == "kind" ? &link_message_names() : nullptr;
}

bool is_link_message(const std::string& name, unsigned width) {
  static const std::regex kNames(R"((report|heard|carr|link_message)\w*$)");
  return width == kLinkMessageBits && std::regex_search(name, kNames);
}

}  // namespace

void FieldWires::declare(const std::string& name) {
  if (const StateNames* states = known_states(name, width_)) {
    return declare_field(name, 0, width_, states);
  }
  whole_ = waveform_->alias(whole_, name, width_);
  if (width_ == kPackageBits || width_ == kMessageBits) {
    declare_package(name, 0);
    if (width_ == kMessageBits) declare_field(name + ".check", kPackageBits, width_ - kPackageBits);
  } else if (width_ % kPackageBits == 0) {
    for (unsigned lane = 0; lane < width_ / kPackageBits; ++lane) {
      declare_package(fmt::format("{}.lane{}", name, lane), lane * kPackageBits);
    }
  } else if (is_link_message(name, width_)) {
    declare_link_message(name);
  }
}

void FieldWires::declare_package(const std::string& scope, unsigned lsb) {
  const unsigned context = lsb + kPayloadBits + kExtensionBits;
  declare_field(scope + ".valid", context + kValidBit, 1);
  declare_field(scope + ".destination", context + kDestinationLsb, kDestinationBits);
  declare_field(scope + ".vc", context + kVcLsb, kVcBits);
  declare_field(scope + ".first", context + kFirstBit, 1);
  declare_field(scope + ".last", context + kLastBit, 1);
  declare_field(scope + ".program", context + kProgramLsb, kContextBits - kProgramLsb);
  declare_field(scope + ".extension", lsb + kPayloadBits, kExtensionBits, &extension_names());
  declare_field(scope + ".payload", lsb, kPayloadBits);
}

/// As star_pkg::link_message_t.
void FieldWires::declare_link_message(const std::string& scope) {
  unsigned lsb = kLinkMessageBits;
  const auto next = [&](const char* name, unsigned width, const StateNames* states = nullptr) {
    declare_field(scope + name, lsb -= width, width, states);
  };
  next(".valid", 1);
  next(".spare", 1);
  next(".extra", 2);
  next(".kind", 2, &link_message_names());
  next(".channel", 8);
  next(".attempt", 8);
  next(".number", kCountBits);
}

void FieldWires::declare_field(const std::string& name, unsigned lsb, unsigned width,
                               const StateNames* states) {
  const auto known = std::find_if(fields_.begin(), fields_.end(),
                                  [&](const Field& f) { return f.lsb == lsb && f.width == width; });
  const bool fresh = known == fields_.end();
  const Waveform::Signal signal =
      waveform_->alias(fresh ? Waveform::Signal() : known->signal, name, width, states);
  if (fresh && signal) fields_.push_back({lsb, width, signal});
}

void FieldWires::set(Time at, const std::uint64_t* words) const {
  waveform_->set(whole_, at, words, (width_ + 63) / 64);
  Waveform::Value sorted;
  if (width_ == kMessageBits) {
    sorted = gather_message(words);
    words = sorted.data();
  }
  for (const auto& [lsb, width, signal] : fields_) {
    Waveform::Value value{};
    copy_bits(words, lsb, width, value);
    waveform_->set(signal, at, value);
  }
}

}  // namespace star
