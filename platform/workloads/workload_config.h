#pragma once

#include <star_workload/settings.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "platform/config/fields.h"
#include "platform/config/platform_config.h"

namespace star {

/// A platform file's `workload`.
struct WorkloadConfig {
  /// Loads the module, if it names one. Throws std::invalid_argument for any mistake.
  workload::Body prepare(unsigned ranks) const;

  Value section;
  std::vector<Value> keys;
  std::string name{};
  std::optional<Value> module{};
  std::string module_path{};
  std::size_t stack_bytes = 256 * 1024;
  workload::Prepare built_in = nullptr;
};

/// Checks all but the keys of a module, which is not loaded. `file` is the platform file's path.
void read_workload(const Value& section, std::vector<Value> keys, const Fields& host,
                   const std::string& file, PlatformConfig& platform);

}  // namespace star
