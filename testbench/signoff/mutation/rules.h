#pragma once

#include <string>
#include <vector>

#include "testbench/signoff/mutation/tokens.h"

namespace star {

/// A fault: `replacement` stands for a part of an expression. It is never wider than that part.
struct Edit {
  const char* rule;
  Span span;
  std::string replacement;
};

/// Every fault that the rules allow in an expression. One that has none gets stuck at 0 and at 1.
std::vector<Edit> edits_of_value(const Tokens& tokens, Span expression);

/// The same for a condition, which can always get stuck.
std::vector<Edit> edits_of_condition(const Tokens& tokens, Span expression);

}  // namespace star
