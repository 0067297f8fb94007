#pragma once

#include <sys/resource.h>

#include <ostream>

#include <nlohmann/json.hpp>

namespace star {

using Json = nlohmann::ordered_json;

/// User and system time together.
double cpu_seconds(const rusage& usage);

/// Writes a command's results, with the format's version in front and, under `host`, all that
/// depends on the computer.
void write_results(Json results, std::ostream& out);

}  // namespace star
