#include "platform/cli/outputs.h"

#include <filesystem>
#include <stdexcept>

#include <fmt/core.h>

namespace star {
namespace {

/// Empty if the name cannot be resolved.
std::filesystem::path place_of(const std::string& name) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(std::filesystem::absolute(name), ignored);
}

}  // namespace

Outputs::Outputs(const OutputOptions& options, const std::vector<std::string>& inputs) {
  std::vector<std::string> taken = inputs;
  const auto open = [&](const char* option, const std::string& path,
                        std::optional<OutputFile>& file) {
    if (path.empty()) throw std::invalid_argument(fmt::format("{}: expected a file name", option));
    const std::filesystem::path place = place_of(path);
    for (const std::string& other : taken) {
      if (!place.empty() && place == place_of(other) && path != "/dev/null") {
        throw std::invalid_argument(
            fmt::format("{} {}: this would overwrite {}", option, path, other));
      }
    }
    taken.push_back(path);
    file.emplace(path);
  };
  if (options.json) open("--json", *options.json, json);
  if (options.vcd) {
    open("--vcd", *options.vcd, vcd);
    waveform.emplace(vcd->stream(), options.trace);
  }
}

void Outputs::commit(Time end) {
  if (json) json->commit();
  if (!vcd) return;
  waveform->finish(end);
  vcd->commit();
}

}  // namespace star
