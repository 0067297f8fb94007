#pragma once

#include <string>
#include <vector>

#include "platform/report/results_file.h"
#include "platform/riscv/firmware_results.h"

namespace star::riscv {

/// Null with no cores.
Json cores_json(const std::vector<CoreResults>& cores);

std::string summarize_cores(const std::vector<CoreResults>& cores);

}  // namespace star::riscv
