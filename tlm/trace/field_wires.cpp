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

/// Verilator keeps no enumerators.
const StateNames* known_states(const std::string& name, unsigned width) {
  static const std::regex kSelector(R"(incoming_selector\.state_[dq]$)");
  return width == 2 && std::regex_search(name, kSelector) ? &selector_state_names() : nullptr;
}

bool is_link_message(const std::string& name, unsigned width) {
  static const std::regex kNames(R"((report|heard|carr|link_message)\w*$)");
  return width == kLinkMessageBits && std::regex_search(name, kNames);
}

}  // namespace

FieldWires::FieldWires(Waveform& waveform, const std::string& name, unsigned width)
    : waveform_(&waveform),
      width_(width),
      whole_(waveform.declare(name, width, known_states(name, width))) {
  if (width == kPackageBits || width == kMessageBits) {
    declare(name, package_fields());
    if (width == kMessageBits) declare(name, {{"check", kPackageBits, width - kPackageBits}});
  } else if (width % kPackageBits == 0) {
    for (unsigned lane = 0; lane < width / kPackageBits; ++lane) {
      declare(fmt::format("{}.lane{}", name, lane), package_fields(), lane * kPackageBits);
    }
  } else if (is_link_message(name, width)) {
    declare(name, link_message_fields());
  }
}

void FieldWires::declare(const std::string& scope, const std::vector<Field>& fields, unsigned lsb) {
  for (const Field& part : fields) {
    if (const auto signal = waveform_->declare(scope + "." + part.name, part.width, part.states)) {
      fields_.push_back({lsb + part.lsb, part.width, signal});
    }
  }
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
