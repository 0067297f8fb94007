#pragma once

#include <string>
#include <vector>

namespace star {

/// A shell pattern for signal names, with `@(a|b)`. A name copied from a viewer matches too: with
/// its top scope, its `[11:0]`, and the `[3]` of a generate loop.
class SignalGlob {
 public:
  enum class Reach { kSignal, kSignalOrScope };

  SignalGlob(std::string text, Reach reach);

  bool matches(const std::string& name);

  /// Throws std::invalid_argument, with a name that comes close, if it has matched none.
  void require_match(const char* option) const;

 private:
  std::string text_;
  std::vector<std::string> patterns_;
  std::string last_word_;
  std::string example_;
  bool example_is_close_ = false;
  bool matched_ = false;
};

}  // namespace star
