#pragma once

#include <cstdint>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "star/support/time.h"

namespace star {

/// Reads a VCD file in picoseconds. Names leave out the top scope.
class Vcd {
 public:
  explicit Vcd(const std::string& file) {
    std::istringstream in(file);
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
        end = now = std::stoull(word.substr(1));
        begin = std::min(begin, now);
      } else if (scopes.empty() && (word[0] == 'b' || word[0] == 's')) {
        in >> code;
        const std::size_t first = word[0] == 'b' ? word.find_first_not_of('0', 1) : 1;
        changes_[code][now] = word.substr(std::min(first, word.size() - 1));
      } else if (scopes.empty() && (word[0] == '0' || word[0] == '1')) {
        changes_[word.substr(1)][now] = word.substr(0, 1);
      }
    }
  }

  /// A signal's values, as text() gives them, by the time from which each holds.
  const std::map<Time, std::string>& history(const std::string& name) const {
    if (codes.count(name) == 0) throw std::out_of_range("the waveform has no " + name);
    return changes_.at(codes.at(name));
  }

  /// The name of a state; or a number in binary, with no leading zeros.
  const std::string& text(const std::string& name, Cycle cycle) const {
    if (cycle * kClockPeriod < begin) throw std::out_of_range("the waveform begins later");
    return std::prev(history(name).upper_bound(cycle * kClockPeriod))->second;
  }

  std::string bits(const std::string& name, Cycle cycle) const { return text(name, cycle); }

  std::uint64_t number(const std::string& name, Cycle cycle) const {
    return std::stoull(bits(name, cycle), nullptr, 2);
  }

  /// The clocks in which a one-bit signal goes high.
  std::vector<Cycle> rises(const std::string& name) const {
    std::vector<Cycle> cycles;
    for (const auto& [time, value] : history(name)) {
      if (value == "1") cycles.push_back(time / kClockPeriod);
    }
    return cycles;
  }

  std::map<std::string, std::string> codes;  ///< By name.
  Time begin = kNever;
  Time end = 0;

 private:
  std::map<std::string, std::map<Time, std::string>> changes_;
};

}  // namespace star
