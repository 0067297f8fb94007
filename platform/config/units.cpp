#include "platform/config/units.h"

#include <charconv>
#include <cmath>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <fmt/core.h>

namespace star {

std::optional<double> Dimension::parse(std::string_view text) const {
  if (text.substr(0, 1) == "+") text.remove_prefix(1);
  const char* end = text.data() + text.size();
  double number = 0;
  const auto [rest, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
  std::string name(rest, end);
  boost::replace_all(name, "\u00a0", " ");  // Pasted from a document: a no-break space.
  boost::trim(name);
  if (name.empty() && number == 0) return 0;
  for (const auto* spellings : {&units, &aliases}) {
    for (const Unit& unit : *spellings) {
      if (unit.name == name) return number * unit.scale;
    }
  }
  return std::nullopt;
}

std::string Dimension::format(double value) const {
  Unit best = units.front();
  for (const Unit& unit : units) {
    if (std::abs(value) >= unit.scale) best = unit;
  }
  return boost::trim_copy(fmt::format("{:.9g} {}", value / best.scale, best.name));
}

std::string Dimension::unit_names() const {
  std::string names;
  for (const Unit& unit : units) names += fmt::format("{}{}", names.empty() ? "" : ", ", unit.name);
  return names;
}

std::optional<std::uint64_t> parse_whole_number(std::string_view text, std::uint64_t low,
                                                std::uint64_t high) {
  const bool hex = text.substr(0, 2) == "0x";
  const char* end = text.data() + text.size();
  std::uint64_t value = 0;
  const auto [rest, error] =
      std::from_chars(text.data() + (hex ? 2 : 0), end, value, hex ? 16 : 10);
  if (error != std::errc() || rest != end) {
    // As 1e6, where a double holds it exactly.
    const double real = text.find_first_of("eE") == std::string_view::npos
                            ? -1
                            : plain_number().parse(text).value_or(-1);
    if (real < 0 || real > 0x1p53 || real != std::floor(real)) return std::nullopt;
    value = static_cast<std::uint64_t>(real);
  }
  return value < low || value > high ? std::nullopt : std::optional(value);
}

const Dimension& plain_number() {
  static const Dimension dimension{"a number", {{"", 1}}, {}};
  return dimension;
}

const Dimension& shares() {
  static const Dimension dimension{"a share", {{"%", 0.01}}, {{"", 1}}};
  return dimension;
}

const Dimension& picoseconds() {
  static const Dimension dimension{"a time",
                                   {{"ps", 1}, {"ns", 1e3}, {"us", 1e6}, {"ms", 1e9}, {"s", 1e12}},
                                   {{"\u00b5s", 1e6}, {"\u03bcs", 1e6}}};  // Micro sign; mu.
  return dimension;
}

const Dimension& per_picosecond() {
  constexpr double kHourly = 1e-12 / 3600;
  static const Dimension dimension{
      "a rate",
      {{"FIT", 1e-9 * kHourly}, {"/h", kHourly}, {"/s", 1e-12}, {"/ms", 1e-9}, {"/us", 1e-6}},
      {{"/\u00b5s", 1e-6}, {"/\u03bcs", 1e-6}, {"/ns", 1e-3}, {"Hz", 1e-12}}};
  return dimension;
}

const Dimension& metres() {
  static const Dimension dimension{
      "a length", {{"mm", 1e-3}, {"cm", 1e-2}, {"m", 1}}, {{"km", 1e3}}};
  return dimension;
}

const Dimension& bytes() {
  static const Dimension dimension{"a size",
                                   {{"B", 1}, {"KiB", 0x1p10}, {"MiB", 0x1p20}, {"GiB", 0x1p30}},
                                   {{"kB", 1e3}, {"MB", 1e6}, {"GB", 1e9}}};
  return dimension;
}

const Dimension& bytes_per_second() {
  static const Dimension dimension{"a bandwidth",
                                   {{"MB/s", 1e6}, {"GB/s", 1e9}, {"TB/s", 1e12}},
                                   {{"GiB/s", 0x1p30},
                                    {"Gb/s", 1e9 / 8},
                                    {"Gbit/s", 1e9 / 8},
                                    {"Tb/s", 1e12 / 8},
                                    {"Tbit/s", 1e12 / 8}}};
  return dimension;
}

}  // namespace star
