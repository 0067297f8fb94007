#pragma once

#include <ostream>
#include <string>

#include "platform/run/run_results.h"

namespace star {

/// docs/commands.md describes the keys.
void write_json(const RunResults& results, std::ostream& out);

/// A few lines for a person.
std::string summarize(const RunResults& results);

const char* name_of(RunResults::Outcome outcome);

}  // namespace star
