#pragma once

#include <algorithm>
#include <cctype>
#include <string>

#include <boost/algorithm/string/replace.hpp>

namespace star {

/// Quoted if need be, for a command that the user can paste.
inline std::string shell_word(const std::string& word) {
  const bool plain = std::all_of(word.begin(), word.end(), [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '/' || c == '.' || c == '-' || c == '_';
  });
  return plain ? word : "'" + boost::replace_all_copy(word, "'", "'\\''") + "'";
}

}  // namespace star
