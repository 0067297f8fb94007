#pragma once

#include <string>

#include "star/support/time.h"

namespace star {

/// Clocks for each CPU second of a Verilated block with no model beside it, on the stimulus of
/// `starvp cosim BLOCK --cycles CYCLES`. Only the copying of the inputs that change and the
/// block's evaluation are timed: the stimulus is made beforehand, and no output is read.
double bare_rtl_rate(const std::string& block, Cycle cycles);

}  // namespace star
