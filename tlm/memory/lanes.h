#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "star/fabric/fabric.h"
#include "star/memory/counts.h"
#include "star/memory/memory_config.h"
#include "star/nic/agenda.h"

namespace star::memory {

/// Requests, write data and task loads go out on one VC. Replies and read data come back on
/// another, where nothing ever waits for the first.
enum class Way : std::uint8_t { kOut, kBack };

class Port;

/// Joins the Ports of memories, PEMs and gateways to a fabric, and keeps their time.
class Lanes : public Endpoint {
 public:
  /// Takes kVcs of the fabric's VCs.
  Lanes(Fabric& fabric, unsigned first_vc);
  Lanes(const Lanes&) = delete;
  Lanes& operator=(const Lanes&) = delete;

  Fabric& fabric() const { return fabric_; }
  unsigned vc(Way way) const { return first_vc_ + static_cast<unsigned>(way); }
  Counts& counts() { return counts_; }
  const Counts& counts() const { return counts_; }

  /// The next clock in which a message can leave: what happens in one clock acts in the next.
  Cycle now() const { return std::max(now_, fabric_.now()); }

  /// Acts when now() is `when`, and at the earliest in the next clock.
  void at(Cycle when, Action action);

  /// Throws std::invalid_argument if the lane has a port.
  void plug(Lane lane, Port& port);

  bool waiting(Lane lane, Cycle now) const override;
  bool take(Lane lane, unsigned vc, Cycle now, Package& package) override;
  bool receive(Lane lane, const Package& package, Cycle now) override;

 private:
  Fabric& fabric_;
  NodePorts& nodes_;
  const unsigned first_vc_;
  std::vector<Port*> ports_;  ///< By lane.
  Counts counts_;

  // waiting() keeps time: it is the one call that a woken lane gets even with no credit.
  mutable Agenda agenda_;
  mutable Cycle now_ = 0;
};

}  // namespace star::memory
