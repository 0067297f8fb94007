#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace star {

/// Each counts the zero that ends a C string.
inline constexpr std::size_t kMaxPmiName = 256;
inline constexpr std::size_t kMaxPmiKey = 64;
inline constexpr std::size_t kMaxPmiValue = 1024;

inline constexpr std::size_t kMaxPmiLine = 2048;

/// Finds NAME=TEXT among the words of a PMI-1 line; gives "" if it is not there.
/// `value` comes last, and runs to the end of the line.
inline std::string pmi_field(std::string_view line, std::string_view name) {
  while (!line.empty()) {
    const bool is_value = line.substr(0, line.find('=')) == "value";
    const std::string_view word = is_value ? line : line.substr(0, line.find(' '));
    const std::size_t equals = word.find('=');
    if (equals != std::string_view::npos && word.substr(0, equals) == name) {
      return std::string(word.substr(equals + 1));
    }
    line.remove_prefix(word.size() == line.size() ? word.size() : word.size() + 1);
  }
  return {};
}

}  // namespace star
