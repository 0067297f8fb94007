#pragma once

#include <functional>
#include <string>
#include <vector>

#include <fmt/core.h>

namespace star {

/// Draws signals as text, five characters to a clock.
class TimingDiagram {
 public:
  using Reader = std::function<std::string()>;

  void add_bit(const std::string& name, const std::function<bool()>& read) {
    rows_.push_back({name, [read] { return read() ? kHigh : kLow; }});
  }

  /// A value has at most four characters.
  void add_value(const std::string& name, const Reader& read) { rows_.push_back({name, read}); }

  void sample(const std::string& clock) {
    clocks_ += fmt::format(" {:<4}", clock);
    for (Row& row : rows_) {
      const std::string value = row.read();
      if (value == kHigh || value == kLow) {
        const char* edge = value == kHigh ? "/" : "\\";
        row.text += row.last.empty() || row.last == value ? value : edge;
        for (unsigned n = 0; n < 4; ++n) row.text += value;
      } else {
        row.text += row.last == value ? "     " : fmt::format("|{:<4}", value);
      }
      row.last = value;
    }
  }

  /// As a block of Markdown.
  std::string text() const {
    std::string all = "```\n" + line("clock", clocks_);
    for (const Row& row : rows_) all += line(row.name, row.text);
    return all + "```\n";
  }

 private:
  static constexpr const char* kHigh = "‾";
  static constexpr const char* kLow = "_";

  struct Row {
    std::string name;
    Reader read;
    std::string last{};
    std::string text{};
  };

  static std::string line(const std::string& name, const std::string& text) {
    return fmt::format("{:<24}{}\n", name, text.substr(0, text.find_last_not_of(' ') + 1));
  }

  std::string clocks_;
  std::vector<Row> rows_;
};

}  // namespace star
