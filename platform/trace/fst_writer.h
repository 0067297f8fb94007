#pragma once

#include <memory>
#include <ostream>

#include "star/trace/wave_writer.h"

namespace star {

/// Writes with GTKWave's library, which needs a file of its own: `out` gets a copy at the end.
/// Throws std::runtime_error if the folder for temporary files cannot be written.
std::unique_ptr<WaveWriter> make_fst_writer(std::ostream& out);

}  // namespace star
