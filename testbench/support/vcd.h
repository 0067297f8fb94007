#pragma once

#include <cstdint>
#include <map>
#include <sstream>
#include <string>
#include <vector>

#include "star/support/time.h"

namespace star {

/// Reads a VCD file in picoseconds. Names leave out the top scope.
class Vcd {
 public:
  explicit Vcd(const std::string& text) {
    std::istringstream in(text);
    std::vector<std::string> scopes;
    Time now = 0;
    for (std::string word, ignored, code; in >> word;) {
      if (word == "$scope") {
        in >> ignored >> word;
        scopes.push_back(scopes.empty() ? "" : scopes.back() + word + ".");
      } else if (word == "$upscope") {
        scopes.pop_back();
      } else if (word == "$var") {
        in >> ignored >> ignored >> code >> word;
        codes[scopes.back() + word] = code;
      } else if (word[0] == '#') {
        now = std::stoull(word.substr(1));
      } else if (scopes.empty() && word[0] == 'b') {
        in >> code;
        changes_[code][now] = word.substr(1);
      } else if (scopes.empty() && (word[0] == '0' || word[0] == '1')) {
        changes_[word.substr(1)][now] = word.substr(0, 1);
      }
    }
  }

  /// In binary, with no leading zeros.
  std::string bits(const std::string& name, Cycle cycle) const {
    const std::string& value =
        std::prev(changes_.at(codes.at(name)).upper_bound(cycle * kClockPeriod))->second;
    return value.substr(std::min(value.find('1'), value.size() - 1));
  }

  std::uint64_t number(const std::string& name, Cycle cycle) const {
    return std::stoull(bits(name, cycle), nullptr, 2);
  }

  /// The clocks in which a one-bit signal goes high.
  std::vector<Cycle> rises(const std::string& name) const {
    std::vector<Cycle> cycles;
    for (const auto& [time, value] : changes_.at(codes.at(name))) {
      if (value == "1") cycles.push_back(time / kClockPeriod);
    }
    return cycles;
  }

  std::map<std::string, std::string> codes;  ///< By name.

 private:
  std::map<std::string, std::map<Time, std::string>> changes_;
};

}  // namespace star
