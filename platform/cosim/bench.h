#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "platform/cosim/bus.h"

namespace star {

/// How often the stimulus has reached each of its goals.
using Coverage = std::vector<std::pair<std::string, std::uint64_t>>;

/// The stimulus for a block, and the model that says what the block must answer.
/// It never sees the RTL, and what it does in a clock depends on the seed alone.
class Bench {
 public:
  virtual ~Bench() = default;

  /// Sets the inputs for the next clock, and the outputs expected during that clock.
  virtual void step() = 0;

  virtual Coverage coverage() const = 0;

  /// Every port of the block but its clock.
  std::vector<Bus*> inputs;
  std::vector<Bus*> outputs;
};

}  // namespace star
