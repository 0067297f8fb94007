#pragma once

#include <string>
#include <vector>

#include "star/trace/field_wires.h"

#include "platform/cosim/bus.h"

namespace star {

/// The ports of a block that runs beside its model. The outputs are in the same order on both
/// sides.
struct ComparedPorts {
  std::vector<const Bus*> inputs;
  std::vector<const Bus*> model;
  std::vector<const Bus*> rtl;
};

/// Draws ports lane by lane and field by field, under `NAME.inputs`, `NAME.model` and `NAME.rtl`.
class PortTracer {
 public:
  /// Before Waveform::start(). The buses must outlive it.
  PortTracer(Waveform& waveform, const std::string& name, const ComparedPorts& ports);

  /// Draws what the buses hold now as that clock's.
  void draw(Cycle cycle);

  /// Marks the clock, and puts both sides of an output at the top of the view.
  /// `signal` is as Bus::lane_name() gives it.
  void mark_mismatch(Cycle cycle, const std::string& signal);

 private:
  struct Lane {
    const Bus* bus;
    unsigned lane;
    FieldWires wires;
  };

  void declare(const char* side, const std::vector<const Bus*>& buses);

  Waveform& waveform_;
  const std::string name_;
  const Waveform::Signal clock_;
  const Waveform::Signal mismatch_;
  std::vector<Lane> lanes_;
};

}  // namespace star
