#pragma once

#include <vector>

#include "star/trace/fields.h"

#include "platform/cosim/bus.h"

namespace star {

/// The parts of a lane that holds a package, a message, a link message or a fiber's bits, each of
/// which has a width of its own. None for any other.
std::vector<Field> fields_of(const Bus& bus);

}  // namespace star
