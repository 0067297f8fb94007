#pragma once

#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <string>

#include "testbench/support/scratch.h"

namespace star {

/// Replaces the first `right` in a file. Throws if there is none, so that no test plants nothing.
inline void plant(const std::string& path, const std::string& right, const std::string& wrong) {
  std::string text = read_text(path);
  const std::size_t place = text.find(right);
  if (place == std::string::npos) throw std::runtime_error(path + " no longer holds " + right);
  std::ofstream(path) << text.replace(place, right.size(), wrong);
}

inline std::string copy_folder(const std::string& from, const std::string& to) {
  std::filesystem::copy(from, to, std::filesystem::copy_options::recursive);
  return to;
}

}  // namespace star
