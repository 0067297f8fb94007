#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "star/channel/flow_control.h"
#include "star/router/class_arbiter.h"
#include "star/router/routing_table.h"
#include "star/router/steering.h"
#include "star/router/switch_probe.h"
#include "star/support/probe_slot.h"
#include "star/support/ring.h"
#include "star/support/work_list.h"

namespace star {

/// One channel's slice of a router of any radix. The table must outlive the bank.
struct SwitchPlane {
  unsigned ports = 3;
  const RoutingTable* table = nullptr;
};

/// Any number of independent switch planes: those of one router, or of a whole fabric. Their ports
/// are numbered in a row. A clock costs time only for the queues that hold something.
///
/// A message is routed and queued in the clock in which it arrives, and can be granted its output
/// in the next. Each output takes its VCs in turn, and within a VC its inputs, a packet at a time.
/// A queue has a head register beside its buffer; a credit returns as its message reaches the head.
///
/// In each clock, call arbitrate() first and accept() after.
/// A caller that has set no probe may give `kProbed` as false, which spares the tests of it.
class SwitchBank {
 public:
  /// An open packet whose input stays empty is closed after one to two `packet_timeout`s.
  SwitchBank(const std::vector<SwitchPlane>& planes, Cycle packet_timeout, FlowControl& flow);

  /// Calls `send(output, package)` for each grant. Says whether anything changed.
  template <bool kProbed = true, typename Send>
  bool arbitrate(Cycle now, Send&& send);

  template <bool kProbed = true>
  void accept(PortId input, const Package& package, Cycle now);

  /// Sends a whole packet of the router's own out of a port. Nothing may arrive there on its VC,
  /// and the one before it must have left.
  void originate(PortId port, const Package& package);

  /// Before arbitrate(), for each of its gates that CreditGates::take_opened() gives.
  void resume(PortId output, unsigned vc);

  /// From now on a packet is routed when it reaches the head of its queue, and not by the planes'
  /// tables. The steering must outlive the bank.
  void set_steering(Steering& steering);

  /// After a change to that steering: routes the heads anew, and closes the packets that it
  /// forbids.
  void steer_again(PortId first_input, PortId end, Cycle now);

  /// Before the first clock, in place of plain round robin among VCs.
  void set_classes(ClassArbiter classes);

  void set_input_down(PortId input, bool down);
  const std::vector<PortId>& down_inputs() const { return down_inputs_; }
  void set_probe(SwitchProbe* probe) { probe_ = probe; }

  /// Leaves out the queues that wait for a watched gate.
  bool busy() const { return !occupied_.empty(); }
  bool has_open_packets() const { return open_packets_ != 0; }

  /// Whether the clock before `now` dropped a message, which hardware counts in this one.
  bool counting(Cycle now) const { return now == counts_drop_; }

  /// The first clock from `now` on in which a packet may be closed, or a class may send again, with
  /// nothing else happening.
  Cycle next_timeout(Cycle now) const;

  /// Where the head of a queue is to go, if it has one.
  std::optional<Steering::Step> awaited(PortId input, unsigned vc) const;

  std::uint64_t traversals() const { return traversals_; }
  const DefenceCounts& defences(PortId input) const { return defences_[input]; }

 private:
  using QueueId = std::uint32_t;  ///< Port times VCs, plus VC.
  static constexpr PortId kNoOutput = ~PortId{0};
  static constexpr QueueId kNoQueue = ~QueueId{0};
  static constexpr std::uint64_t kNoBid = ~std::uint64_t{0};

  struct Entry {
    Package package;
    PortId output;
  };
  struct Queue {
    Ring<Entry> entries;
    PortId input = 0;
    PortId output = 0;  ///< Of the open packet.
    QueueId next_parked = kNoQueue;
    std::uint16_t vc = 0;
    std::uint16_t output_vc = 0;  ///< Of the open packet, or of the head once it is steered.
    bool parked = false;          ///< Off the work list, until its output has a credit.
    bool open = false;
    bool steered = false;
    bool stale = false;  ///< Open, and seen empty at a timeout tick since its last grant.
  };
  struct Input {
    const RoutingTable* table;
    PortId first_port;
    unsigned ports;
  };
  struct Output {
    std::uint64_t best_bid = kNoBid;  ///< Rank above queue; the lowest wins.
    unsigned next_vc = 0;
  };
  struct OutputVc {
    std::uint16_t next_queue = 0;  ///< Its low bits, which tell the queues of a plane apart.
    bool locked = false;
    QueueId first_parked = kNoQueue;
  };

  /// `kPlain` stands for tables and round robin alone, which is what the RTL has.
  template <bool kPlain, bool kProbed, typename Send>
  std::size_t grant_all(Cycle now, Send&& send);
  template <bool kPlain>
  std::size_t collect_bids(Cycle now);
  template <bool kPlain, bool kProbed>
  const Package& grant(PortId output, Cycle now);
  void steer(Queue& queue, Cycle now);
  void close(Queue& queue, Cycle now);
  template <bool kProbed = true>
  void pop(Queue& queue, Cycle now);
  void find_abandoned_packets(Cycle now);
  void handle_irregular(Cycle now);
  void defend(PortId input, Defence defence, Cycle now);

  FlowControl& flow_;
  const ContextLayout layout_;
  const std::size_t vcs_;
  const Cycle packet_timeout_;
  bool plain_ = true;
  Steering* steering_ = nullptr;
  std::optional<ClassArbiter> classes_;
  std::vector<Input> inputs_;
  std::vector<Queue> queues_;
  std::vector<Output> outputs_;
  std::vector<OutputVc> output_vcs_;
  std::vector<DefenceCounts> defences_;
  WorkList occupied_;
  std::vector<PortId> contested_;   ///< Outputs with a bid in this clock.
  std::vector<QueueId> irregular_;  ///< Queues that drop or close something in this clock.
  std::vector<PortId> down_inputs_;
  std::uint64_t open_packets_ = 0;
  std::uint64_t traversals_ = 0;
  ProbeSlot<SwitchProbe> probe_;
  Cycle counts_drop_ = kNever;
};

}  // namespace star

#include "star/router/switch_bank_inline.h"
