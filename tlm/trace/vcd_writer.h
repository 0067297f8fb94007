#pragma once

#include <memory>
#include <ostream>

#include "star/trace/wave_writer.h"

namespace star {

/// States are `string` variables, an extension that GTKWave and its converters keep.
std::unique_ptr<WaveWriter> make_vcd_writer(std::ostream& out);

}  // namespace star
