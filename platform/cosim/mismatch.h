#pragma once

#include <string>
#include <vector>

#include "platform/cosim/bus.h"

namespace star {

struct Difference {
  std::string name;
  std::string rtl;  ///< Both in hexadecimal.
  std::string model;
};

/// The first clock in which the RTL goes wrong.
struct Mismatch {
  Cycle cycle;
  std::vector<Difference> lanes;   ///< Causes before effects. None if the RTL stopped itself.
  std::vector<Difference> fields;  ///< Of the first lane.
};

/// Lists what differs between the RTL's outputs and the model's.
Mismatch find_mismatch(Cycle cycle, const std::vector<Bus>& rtl, const std::vector<Bus*>& model);

/// Whole lines.
std::string describe(const Mismatch& mismatch);

/// `width` bits from bit `lsb` of the whole port, with a digit for every four and no prefix.
std::string hexadecimal(const Bus& bus, unsigned lsb, unsigned width);

}  // namespace star
