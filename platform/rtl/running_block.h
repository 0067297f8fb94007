#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "platform/cosim/bound_rtl.h"
#include "platform/cosim/mismatch.h"

namespace star {

/// One Verilated module of a run. A clock is settle() and then rise().
class RunningBlock {
 public:
  /// `kind` is as for make_rtl(). The buses stay the caller's, and the first input is the reset.
  RunningBlock(std::string name, const char* kind, std::uint64_t seed, std::vector<Bus*> inputs,
               std::vector<Bus*> outputs);

  const std::string& name() const { return name_; }

  /// With the settings on their pins. The next clock is the RTL's clock 0.
  void reset();

  /// Applies the inputs of the fabric's clock `now`.
  void settle(Cycle now);

  /// After either settle() or rise(): copies the RTL's outputs to their buses.
  void sample() { rtl_.sample(); }

  /// After settle(), in place of sample(): the output buses hold what the model gives.
  void compare(Cycle now);

  void rise();

  /// How many clocks it has run.
  Cycle clocks() const { return clocks_; }

  /// The first output that compare() found wrong, or the RTL's own stop.
  const std::optional<Mismatch>& mismatch() const { return mismatch_; }

 private:
  const std::string name_;
  const std::vector<Bus*> inputs_;
  const std::vector<Bus*> outputs_;
  BoundRtl rtl_;
  Cycle clocks_ = 0;
  std::optional<Mismatch> mismatch_;
};

}  // namespace star
