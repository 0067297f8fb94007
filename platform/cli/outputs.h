#pragma once

#include <optional>
#include <string>
#include <vector>

#include "star/trace/waveform.h"

#include "platform/report/output_file.h"

namespace star {

enum ExitStatus : int { kSuccess = 0, kSystemFailed = 1, kBadInput = 2 };

struct OutputOptions {
  std::optional<std::string> json;
  std::optional<std::string> vcd;
  std::vector<std::string> trace;
};

/// The files that a command was asked for, opened before it starts its work.
struct Outputs {
  /// Throws std::invalid_argument if one cannot be written, or would replace one of `inputs`.
  Outputs(const OutputOptions& options, const std::vector<std::string>& inputs);

  /// Ends the waveform at `end`, and puts the files in place.
  void commit(Time end);

  std::optional<OutputFile> json;
  std::optional<OutputFile> vcd;
  std::optional<Waveform> waveform;
};

}  // namespace star
