#pragma once

#include <stdexcept>
#include <string_view>

#include <fmt/core.h>

namespace star {

/// Throws std::invalid_argument, naming the setting, unless `value` is from `low` to `high`.
template <typename T>
void require_range(std::string_view setting, T value, T low, T high) {
  if (value >= low && value <= high) return;
  throw std::invalid_argument(
      fmt::format("{} is {}; expected {} to {}", setting, value, low, high));
}

}  // namespace star
