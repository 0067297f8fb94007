#pragma once

#include <regex>
#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "testbench/support/command.h"
#include "testbench/support/scratch.h"
#include "testbench/support/vcd.h"

namespace star {

inline Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

inline Vcd read_fst(const std::string& path) {
  const CommandResult result = run_command_line({"fst2vcd", path});
  EXPECT_EQ(result.status, 0) << result.err;
  return Vcd(result.out);
}

/// Reads a VCD as it comes back from GTKWave's converters.
inline Vcd through_fst(const std::string& path) {
  const Scratch scratch;
  const CommandResult result = run_command_line({"vcd2fst", path, scratch.path("a.fst")});
  EXPECT_EQ(result.status, 0) << result.err;
  return read_fst(scratch.path("a.fst"));
}

/// Every signal, with every change.
inline void expect_same(const Vcd& a, const Vcd& b) {
  ASSERT_EQ(a.codes.size(), b.codes.size());
  ASSERT_FALSE(a.codes.empty());
  EXPECT_EQ(a.begin, b.begin);
  EXPECT_EQ(a.end, b.end);
  for (const auto& [name, code] : a.codes) ASSERT_TRUE(a.history(name) == b.history(name)) << name;
}

/// The signals of a GTKWave save file, from the top down.
inline std::vector<std::string> shown_by(const std::string& save_file) {
  const std::regex trace(R"(\+\{.*\} starvp\.(.*?)(\[\d+:0\])?)");
  std::vector<std::string> names;
  std::istringstream in(read_text(save_file));
  std::smatch match;
  for (std::string line; std::getline(in, line);) {
    if (std::regex_match(line, match, trace)) names.push_back(match.str(1));
  }
  return names;
}

}  // namespace star
