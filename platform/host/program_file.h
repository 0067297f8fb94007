#pragma once

#include <string>

namespace star {

/// Throws std::invalid_argument for a program that is missing, truncated, or linked against another
/// Portals library. A name to look up in PATH passes.
void check_program_file(const std::string& path);

}  // namespace star
