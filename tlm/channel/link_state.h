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
    [[no_unique_address]] ChannelCore core;
    PortId peer = 0;
    bool careful = false;           ///< Its packages cannot go the way of unharmed ones.
    std::uint8_t most_backlog = 0;  ///< While it is ready. Above zero, its link is serial.
    bool ready = true;              ///< As last told to the gate.
    bool careful_words = false;     ///< Its next link word cannot go the way of unharmed ones.
    bool every_clock = false;       ///< It leaves out no message and no link word.
    std::uint8_t kind = 0;
    std::uint16_t most_when_ready = 0;  ///< Leaves room for the grants made before a gate shuts.
  };
  static_assert(sizeof(End) == 64, "a message touches one cache line at each end");

  struct Transfer {
    Package package;
    PortId port;
  };
  struct GateChange {
    PortId port;
    bool ready;
    bool down;
  };

  struct Word {
    LinkWord word;
    PortId port;

    /// Counts need settling only after an error that went unseen, and words are careful from then.
    LinkWord unsettled() const { return {word.ack, {word.credit.count, word.credit.vc, false}}; }
  };

  /// What nothing has hit, on its way over the links of one kind.
  struct alignas(64) Path {
    Cycle to_receiver;
    Cycle to_decoder;
    DelayLine<Transfer> packages{};  ///< From the grant to the far end of the hold.
    DelayLine<Word> words{};

    void carry(PortId peer, const Package& package, Cycle now) {
      Transfer& transfer = packages.push(now + to_receiver);
      transfer.package = package;
      transfer.port = peer;
    }
  };

  LinkState(std::vector<LinkConfig> link_kinds, std::vector<LinkEnd> places,
            FlowControl& flow_control);

  /// Fills in `ends` and `last_sent`, which flawless links do without.
  void make_ends();

  const LinkConfig& link(PortId port) const { return kinds[map[port].kind]; }
  const LinkTiming& timing(PortId port) const { return timings[map[port].kind]; }

  template <bool kProbed = true>
  void update_ready(PortId port, Cycle now) {
    End& end = ends[port];
    const ResendQueue& queue = end.core.resend_queue;
    const bool has_room = queue.size() <= end.most_when_ready;
    const bool ready = (queue.backlog() <= end.most_backlog) & has_room;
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
  void launch(PortId port, Cycle now) {
    End& end = ends[port];
    paths[end.kind].carry(end.peer, end.core.resend_queue.take_next(), now);
    update_ready(port, now);
  }

  /// The same, where nothing watches, for a package that is all of the backlog.
  void launch_only(PortId port, const Package& package, Cycle now) {
    End& end = ends[port];
    end.core.resend_queue.skip_backlog();
    const bool ready = end.core.resend_queue.size() <= end.most_when_ready;
    paths[end.kind].carry(end.peer, package, now);
    if (STAR_UNLIKELY(ready != end.ready)) tell_gate(port, ready, now);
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

  const std::vector<LinkConfig> kinds;
  const std::vector<LinkTiming> timings;  ///< By kind.
  const BundleMap map;
  FlowControl& flow;
  std::vector<End> ends;
  std::vector<EdcPipe> edc_pipes;        ///< By physical channel.
  std::vector<SerialMode> wanted_modes;  ///< By receiving port.
  std::vector<std::uint32_t> last_sent;  ///< For each port and VC: its latest package's number.
  Cables cables;
  std::vector<Path> paths;  ///< By kind.
  DelayLine<GateChange> gate_changes;
  std::uint64_t unacknowledged = 0;
  ErrorCounts errors;
  ProbeSlot<LinkProbe> probe;
};

}  // namespace star
