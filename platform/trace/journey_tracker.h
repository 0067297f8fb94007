#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "platform/trace/cargo_reader.h"

namespace star {

/// Follows every message through a fabric. Nothing travels beside a message, so it keeps a copy of
/// each queue. It holds only the messages that are under way.
class JourneyTracker : public LinkProbe, public SwitchProbe {
 public:
  using Sink = std::function<void(const Journey&)>;

  /// `ended` gets each journey as it ends.
  JourneyTracker(Fabric& fabric, Sink ended);

  /// Ends the journeys of the messages that never arrived.
  void finish();

  void offered(PortId port, const Packet& packet, Cycle now) override;
  void logged(PortId port, const Package& package, std::uint32_t sequence, Cycle now) override;
  void transmitted(const Transmission& sent, Cycle now) override;
  void released(PortId port, const Package& package, bool accepted, Cycle now) override;

  void routed(PortId input, const Package& package, unsigned route, Cycle now) override;
  void queue_changed(PortId input, unsigned vc, unsigned size, Cycle now) override;
  void granted(PortId input, PortId output, const Package& package, Cycle now) override;
  void defended(PortId input, Defence defence, Cycle now) override;

 private:
  using Queue = std::deque<Journey>;
  using QueueId = std::pair<PortId, unsigned>;  ///< A switch's input, and a VC.

  struct Link {
    Queue messages;
    std::uint32_t next_sequence = 0;
  };
  struct Plane {
    PortId first = 0;
    PortId end = 0;
  };

  Journey begin(const Package& package, const Cargo& cargo, PortId port, Cycle now);
  Journey take_from_switch(PortId output, const Package& package, Cycle now);
  Journey take_from_link(PortId sender, const Package& package, Cycle now);
  Journey take(Queue& queue, const Queue::iterator& wanted);
  void end(Journey& journey, const char* outcome);
  void drop_first(const QueueId& id, Defence defence);

  const ContextLayout layout_;
  const unsigned vcs_;
  const PortId first_node_port_;
  const Fabric& fabric_;
  Sink ended_;
  CargoReader cargo_;
  std::vector<PortId> peers_;
  std::vector<Plane> planes_;     ///< By a switch's port.
  std::map<PortId, Link> links_;  ///< By sending port.
  std::map<QueueId, Queue> queues_;
  std::map<QueueId, PortId> feeders_;  ///< By output and VC: the input that last sent to it.
  std::uint64_t messages_ = 0;

  // A switch tells of one thing in two calls.
  std::optional<QueueId> entering_;
  QueueId last_changed_;
  std::optional<Defence> dropping_;
  std::optional<PortId> granted_input_;
};

}  // namespace star
