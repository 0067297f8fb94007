#pragma once

#include <cstdint>
#include <map>
#include <ostream>
#include <vector>

#include "star/trace/probes.h"

namespace star {

/// Counts what passes each end of each channel, for as long as it lives.
class PortCounters : private LinkProbe, private SwitchProbe {
 public:
  explicit PortCounters(Probes& probes);
  PortCounters(const PortCounters&) = delete;
  PortCounters& operator=(const PortCounters&) = delete;
  ~PortCounters() override = default;

  /// As CSV, a line for each channel of each direction. `refused` is Traffic's.
  void write(std::ostream& out, Cycle end, const std::map<Lane, std::uint64_t>& refused) const;

 private:
  struct Counts {
    std::uint64_t sent = 0;
    std::uint64_t packets = 0;
    std::uint64_t resent = 0;
    std::uint64_t received = 0;
    std::uint64_t recoveries = 0;
    std::uint64_t dropped = 0;
    unsigned most_queued = 0;
  };

  void logged(PortId port, const Package& package, std::uint32_t sequence, Cycle now) override;
  void transmitted(const Transmission& sent, Cycle now) override;
  void released(PortId port, const Package& package, bool accepted, Cycle now) override;
  void stepped(const Recovery& step, Cycle now) override;

  void routed(PortId /*input*/, const Package& /*package*/, unsigned /*route*/,
              Cycle /*now*/) override {}
  void granted(PortId /*input*/, PortId /*output*/, const Package& /*package*/,
               Cycle /*now*/) override {}
  void queue_changed(PortId input, unsigned vc, unsigned size, Cycle now) override;
  void defended(PortId input, Defence defence, Cycle now) override;

  const Fabric& fabric_;
  const ContextLayout layout_;
  std::vector<Counts> ports_;
};

}  // namespace star
