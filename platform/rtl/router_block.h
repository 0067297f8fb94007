#pragma once

#include <string>
#include <vector>

#include "star/fabric/stand_ins.h"

#include "platform/cosim/switch_model.h"
#include "platform/rtl/running_block.h"

namespace star {

class Fabric;

/// A bundle_switch at a router's place in a fabric, with its settings and its table.
class RouterBlock : private SwitchPins, public RunningBlock {
 public:
  /// One of the router's channel ends, and its lane on the pins.
  struct Port {
    PortId id;
    unsigned lane;
    PortSignals* signals;
  };

  RouterBlock(Fabric& fabric, unsigned router, const std::string& name);

  SwitchPins& pins() { return *this; }
  const std::vector<Port>& ports() const { return ports_; }
  const std::vector<BundlePort>& bundles() const { return bundles_; }

  /// Puts what the cores say on the pins. They stay there.
  void take_signals();

  /// Takes the packages and credits off the pins.
  void take_nothing();

  /// RunningBlock::settle(), with the next entry of the table while any is left.
  void drive(Cycle now);

 private:
  std::vector<BundlePort> bundles_;
  std::vector<Port> ports_;
  SwitchInputs inputs_;
  std::vector<std::pair<unsigned, Interval>> unwritten_;  ///< Entries of the table, by index.
};

}  // namespace star
