#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "star/fabric/fabric.h"
#include "star/trace/waveform.h"

namespace star {

/// Draws each port of each switch plane, as `router3.ch0.switch.in0_node0.valid` and
/// `router3.ch0.switch.out2_router1.valid`: the port's number, and what is at its other end.
class SwitchTracer : public SwitchProbe {
 public:
  SwitchTracer(const Fabric& fabric, Waveform& waveform, const std::set<std::string>& replaced);
  ~SwitchTracer() override;

  void routed(PortId input, const Package& package, unsigned route, Cycle now) override;
  void steered(PortId input, unsigned route, Cycle now) override;
  void queue_changed(PortId input, unsigned vc, unsigned size, Cycle now) override;
  void granted(PortId input, PortId output, const Package& package, Cycle now) override;
  void defended(PortId input, Defence defence, Cycle now) override;

 private:
  struct Wires;

  std::vector<std::unique_ptr<Wires>> ports_;  ///< Null if not traced.
};

}  // namespace star
