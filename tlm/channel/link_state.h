#pragma once

#include <cstdint>
#include <vector>

#include "star/channel/cables.h"
#include "star/channel/channel_core.h"
#include "star/channel/edc_pipe.h"
#include "star/channel/flow_control.h"
#include "star/channel/link_probe.h"
#include "star/support/probe_slot.h"

namespace star {

/// What the parts of Links share, with the steps that a package takes on any path.
/// They are inline so that the fabric's clock compiles to one loop.
struct LinkState {
  /// A gate learns of its core's state this many clocks later: there is a register on each side.
  static constexpr Cycle kToGate = 2;

  struct alignas(64) End {
    ChannelCore core;
    PortId peer = 0;
    bool ready = true;           ///< As last told to the gate.
    bool careful = false;        ///< Its packages cannot go the way of unharmed ones.
    bool careful_words = false;  ///< Nor can its next link word.
    bool every_clock = false;    ///< It leaves out no message and no link word.
  };
  struct Transfer {
    Package package;
    PortId port;
  };
  struct GateChange {
    PortId port;
    bool ready;
    bool down;
  };

  LinkState(const LinkConfig& link, std::vector<LinkEnd> places, FlowControl& flow_control);

  template <bool kProbed = true>
  void update_ready(PortId port, Cycle now) {
    End& end = ends[port];
    const ResendQueue& queue = end.core.resend_queue;
    const bool has_room = queue.size() <= most_when_ready;
    const bool ready = (queue.backlog() == 0) & has_room;
    if (STAR_UNLIKELY(ready != end.ready)) tell_gate(port, ready, now);
    note_change<kProbed>(port, now);
  }

  void tell_gate(PortId port, bool ready, Cycle now) {
    ends[port].ready = ready;
    gate_changes.push(now + kToGate) = {port, ready, ends[port].core.incoming_selector.down()};
  }

  template <bool kProbed = true>
  void note_change(PortId port, Cycle now) const {
    if (kProbed && STAR_UNLIKELY(probe)) probe->changed(port, ends[port].core, now);
  }

  /// Sends the resend queue's next package, unharmed.
  template <bool kProbed = true>
  void launch(PortId port, Cycle now) {
    End& end = ends[port];
    Transfer& transfer = unharmed.push(now + to_receiver);
    transfer.package = end.core.resend_queue.take_next();
    transfer.port = end.peer;
    update_ready<kProbed>(port, now);
  }

  /// The report's `empty` stands for CreditGates' `settled`.
  template <bool kProbed = true>
  void hear(PortId port, const LinkWord& word, Cycle now) {
    unacknowledged -= ends[port].core.resend_queue.acknowledge(word.ack);
    const CreditReport& credit = word.credit;
    if (!STAR_UNLIKELY(credit.vc >= flow.vcs)) {
      flow.gates.update(port, credit.vc, credit.count, credit.empty, now);
    }
    update_ready<kProbed>(port, now);
  }

  LinkWord take_word(PortId port, Cycle now) {
    return {ends[port].core.incoming_selector.expected(), flow.reporter.take_report(port, now + 1)};
  }

  const LinkConfig config;
  const LinkTiming timing;
  const Cycle to_receiver;
  const std::uint32_t most_when_ready;  ///< Leaves room for the grants made before a gate shuts.
  const BundleMap map;
  FlowControl& flow;
  std::vector<End> ends;
  std::vector<EdcPipe> edc_pipes;        ///< By physical channel.
  std::vector<std::uint32_t> last_sent;  ///< For each port and VC: its latest package's number.
  Cables cables;
  DelayLine<Transfer> unharmed;  ///< From the grant to the far end of the hold.
  DelayLine<GateChange> gate_changes;
  std::uint64_t unacknowledged = 0;
  ErrorCounts errors;
  ProbeSlot<LinkProbe> probe;
};

}  // namespace star
