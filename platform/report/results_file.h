#pragma once

#include <sys/resource.h>

#include <optional>
#include <ostream>

#include <nlohmann/json.hpp>

namespace star {

using Json = nlohmann::ordered_json;

template <typename T>
Json or_null(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

/// User and system time together.
double cpu_seconds(const rusage& usage);

/// Writes a command's results, with the format's version in front and, under `host`, all that
/// depends on the computer.
void write_results(Json results, std::ostream& out);

}  // namespace star
