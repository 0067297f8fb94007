#pragma once

#include <ostream>

#include <nlohmann/json.hpp>

namespace star {

using Json = nlohmann::ordered_json;

/// Writes a command's results, with the format's version in front and, under `host`, all that
/// depends on the computer.
void write_results(Json results, std::ostream& out);

}  // namespace star
