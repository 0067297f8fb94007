#include "star/trace/state_names.h"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "star/payload/formats.h"

namespace star {
namespace {

StateNames name_extensions() {
  constexpr std::array<const char*, std::variant_size_v<TypedPayload>> kFormats = {
      "two_doubles", "indexed_double", "raw_bytes",  "floats4x16", "floats2x32", "floats1x64",
      "floats6x16",  "posits4x16",     "posits2x32", "posits1x64", "posits6x16", "reserved"};
  StateNames names;
  for (Package package; package.extension < 1U << kExtensionBits; ++package.extension) {
    const char* format = kFormats.at(unpack(package).index());
    // Codes that differ in their guard bits must not look the same.
    const bool seen = std::find(names.begin(), names.end(), format) != names.end();
    names.push_back(seen ? fmt::format("{}:{:05b}", format, package.extension) : format);
  }
  return names;
}

}  // namespace

const StateNames& extension_names() {
  static const StateNames kNames = name_extensions();
  return kNames;
}

const StateNames& link_message_names() {
  static const StateNames kNames = {"idle", "marker", "source_error", "down"};
  return kNames;
}

const StateNames& selector_state_names() {
  static const StateNames kNames = {"accepting", "awaiting", "resuming", "down"};
  return kNames;
}

}  // namespace star
