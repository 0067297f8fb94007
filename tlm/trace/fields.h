#pragma once

#include <vector>

#include "star/trace/signal_table.h"

namespace star {

/// A part of a vector of the RTL's.
struct Field {
  const char* name;
  unsigned lsb;
  unsigned width;
  const StateNames* states = nullptr;
};

/// As star_pkg::package_t, with the default context layout.
const std::vector<Field>& package_fields();

/// As star_pkg::link_message_t.
const std::vector<Field>& link_message_fields();

}  // namespace star
