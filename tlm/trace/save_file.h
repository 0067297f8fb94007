#pragma once

#include <ostream>
#include <string>

#include "star/trace/waveform.h"

namespace star {

/// The first line of a save file as it is written here. GTKWave replaces it when it saves.
inline constexpr const char* kSaveFileMark =
    "[*] Written by starvp, and replaced by its next run unless this line is gone.";

/// Writes a GTKWave view of a finished waveform: a group for each scope, in the order of the globs
/// and then by closeness to the focus. `path` is the waveform's, and absolute.
void write_save_file(const Waveform& waveform, const std::string& path, std::ostream& out);

}  // namespace star
