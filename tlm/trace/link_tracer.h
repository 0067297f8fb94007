#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "star/fabric/fabric.h"
#include "star/trace/wires.h"

namespace star {

/// Draws each direction of each channel, block by block, as `node0-router3.ch0.omb.valid`.
class LinkTracer : public LinkProbe {
 public:
  LinkTracer(const Fabric& fabric, Waveform& waveform, const std::set<std::string>& replaced);
  ~LinkTracer() override;

  void logged(PortId port, const Package& package, std::uint32_t sequence, Cycle now) override;
  void transmitted(const Transmission& sent, Cycle now) override;
  void checked(PortId physical, const DecodedMessage& message, Cycle now) override;
  void released(PortId port, const Package& package, bool accepted, Cycle now) override;
  void word_sent(PortId port, const LinkWord& word, bool hit, Cycle now) override;
  void stepped(const Recovery& step, Cycle now) override;
  void changed(PortId port, const ChannelCore& core, Cycle now) override;

 private:
  struct CoreWires;
  struct Wires;

  CoreWires declare_core(const Scope& scope, PortId port, const LinkConfig& link,
                         bool at_node) const;
  static const CoreWires* core_of(const Wires* wires);

  Waveform& waveform_;
  const FlowControl& flow_;
  std::vector<std::unique_ptr<Wires>> outgoing_;  ///< By sending port; null if not traced.
  std::vector<const Wires*> incoming_;            ///< By receiving port.
};

}  // namespace star
