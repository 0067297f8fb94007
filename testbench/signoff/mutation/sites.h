#pragma once

#include <string>
#include <vector>

#include "testbench/signoff/mutation/rules.h"

namespace star {

/// A place where logic can be wrong: an assignment, a condition, or what an input port is given.
struct Site {
  std::string target;  ///< As `count_d`, `if` or `.valid_i`.
  Span statement;      ///< All of an assignment; else the same as `expression`.
  Span expression;
  bool implicit_port = false;  ///< As in `.valid_i,`, where the expression is the port's name.
  std::vector<Edit> edits;     ///< One with no replacement leaves out the statement.
};

/// In the order of the source. Clocks, resets, and what is worked out at elaboration have none.
std::vector<Site> find_sites(const Tokens& tokens);

}  // namespace star
