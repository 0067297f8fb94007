#include "star/trace/signal_glob.h"

#include <fnmatch.h>

#include <algorithm>
#include <regex>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>

namespace star {

SignalGlob::SignalGlob(std::string text, Reach reach) : text_(std::move(text)) {
  const std::string bare = std::regex_replace(text_, std::regex(R"(^starvp\.|\[\d+:\d+\]$)"), "");
  const std::string indexed = std::regex_replace(bare, std::regex(R"(\[(\d+)\])"), R"(\[$1\])");
  for (const std::string& pattern : {bare, indexed}) {
    patterns_.push_back(pattern);
    if (reach == Reach::kSignalOrScope) patterns_.push_back(pattern + ".*");
    if (indexed == bare) break;
  }
  std::smatch word;
  if (std::regex_search(bare, word, std::regex(R"((\w+)\W*$)"))) last_word_ = "." + word.str(1);
}

bool SignalGlob::matches(const std::string& name) {
  if (!matched_ && !example_is_close_) {
    example_is_close_ = name.find(last_word_) != std::string::npos;
    if (example_is_close_ || example_.empty()) example_ = name;
  }
  const bool match = std::any_of(patterns_.begin(), patterns_.end(), [&](const std::string& glob) {
    // The extended syntax makes every `*` slow.
    const int flags = glob.find('(') == std::string::npos ? 0 : FNM_EXTMATCH;
    return fnmatch(glob.c_str(), name.c_str(), flags) == 0;
  });
  matched_ |= match;
  return match;
}

void SignalGlob::require_match(const char* option) const {
  if (matched_) return;
  throw std::invalid_argument(
      fmt::format("{} '{}' matches no signal; names look like {}", option, text_, example_));
}

}  // namespace star
