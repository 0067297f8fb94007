#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "star/support/probe_slot.h"

#include "platform/cosim/bound_rtl.h"
#include "platform/cosim/mismatch.h"

namespace star {

/// One Verilated module of a run. A clock is settle() and then rise().
class RunningBlock {
 public:
  class Watcher {
   public:
    virtual ~Watcher() = default;

    /// All values of the clock have settled, and it has been compared if it is to be.
    virtual void before_edge(Cycle now) = 0;
  };

  /// `kind` is as for make_rtl(). The buses stay the caller's, and the first input is the reset.
  RunningBlock(std::string name, const char* kind, std::uint64_t seed, std::vector<Bus*> inputs,
               std::vector<Bus*> outputs);

  const std::string& name() const { return name_; }
  const RtlBlock& rtl() const { return rtl_.block(); }
  const std::vector<Bus*>& input_buses() const { return inputs_; }
  const std::vector<Bus*>& output_buses() const { return outputs_; }

  /// It must outlive the last clock.
  void set_watcher(Watcher* watcher) { watcher_ = watcher; }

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
  ProbeSlot<Watcher> watcher_;
  Cycle now_ = 0;
  Cycle clocks_ = 0;
  std::optional<Mismatch> mismatch_;
};

}  // namespace star
