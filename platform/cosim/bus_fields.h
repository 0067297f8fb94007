#pragma once

#include <vector>

#include "platform/cosim/bus.h"

namespace star {

struct BusField {
  const char* name;
  unsigned lsb;  ///< Within a lane.
  unsigned width;
};

/// The parts of a lane that holds a package, a message, a link message or a fiber's bits, each of
/// which has a width of its own. None for any other.
std::vector<BusField> fields_of(const Bus& bus);

}  // namespace star
