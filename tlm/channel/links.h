#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "star/channel/channel_core.h"
#include "star/channel/fiber.h"
#include "star/channel/fiber_slot.h"
#include "star/channel/flow_control.h"
#include "star/channel/link_probe.h"
#include "star/channel/link_statistics.h"
#include "star/support/delay_line.h"
#include "star/support/timer_wheel.h"
#include "star/support/work_list.h"

namespace star {

/// Where a channel core sits.
struct LinkEnd {
  static constexpr PortId kUnconnected = ~PortId{0};

  PortId peer = kUnconnected;
  unsigned channel = 0;
  PortId stride = 0;  ///< From this port to that of the bundle's next channel.
  bool cut = false;   ///< Its fibers lead out of this object, and not to `peer`.
};

/// A slot that leaves or reaches a port.
struct PortSlot {
  PortId port = 0;
  FiberSlot slot;
};

/// The channel cores of many bundles, and the fibers between them.
///
/// The hardware sends a message and a link word in every clock. The model leaves out those that
/// are not hit and tell the receiver nothing new, which changes no result.
///
/// Each clock runs start_clock(), any send()s, transmit(), receive() and send_words(), in order.
class Links {
 public:
  /// With `every_clock`, nothing is left out: slow, and the reference for the shortcuts.
  Links(const LinkConfig& config, const std::vector<LinkEnd>& ends, FlowControl& flow,
        bool every_clock = false);

  /// Before the first clock: makes the direction that leaves `port` subject to errors.
  void set_fiber(PortId port, Fiber fiber);
  void set_probe(LinkProbe* probe) { probe_ = probe; }

  /// From now on nothing is hit, so that recoveries under way can end.
  void stop_errors() { errors_stopped_ = true; }

  void start_clock(Cycle now);

  /// At most once for a port and clock, and only if its credit gate is open.
  void send(PortId port, const Package& package, Cycle now);

  /// Sends backlogs, the link's own messages and those that are hit. Says whether there were any.
  bool transmit(Cycle now);

  /// Calls `receiver.accept(port, package)` and `receiver.link_down(port)`.
  /// Says whether anything arrived.
  template <typename Receiver>
  bool receive(Cycle now, Receiver& receiver);

  void send_words(Cycle now);

  /// What the cut ends have sent, in order of time, for the caller to take away.
  std::deque<PortSlot>& outbox() { return outbox_; }

  /// Brings a slot to a cut end. Gives false if it would arrive before clock `now`.
  bool bring(const PortSlot& arrival, Cycle now);

  /// The first clock from `now` on with something to do, or kNever.
  Cycle next_clock(Cycle now) const;

  /// Whether any package waits for its acknowledgement.
  bool busy() const { return unacknowledged_ != 0; }

  const ErrorCounts& errors() const { return errors_; }
  const std::vector<Recovery>& recoveries() const { return recoveries_; }

 private:
  enum Timer : std::uint32_t { kMessageHit, kWordHit, kReport, kTimerKinds };

  struct End {
    ChannelCore core;
    PortId peer = 0;
    bool cut = false;
    bool careful_words = false;  ///< The next link word needs more than the common path.
  };
  /// What an end needs only when there are errors.
  struct Trouble {
    LinkEnd place;
    std::unique_ptr<Fiber> fiber;
    Cycle detected = 0;
    Cycle next_report = kNever;
    std::optional<std::uint32_t> awaited;  ///< The oldest package at the last check for silence.
    std::uint16_t unheard_vcs = 0;         ///< The peer may not have the latest report on these.
    std::uint16_t last_ack = 0;
    bool owes_idle = false;  ///< The peer needs to see an idle message.
    bool in_doubt = false;   ///< An error went unseen, so repeated reports may mend credits.
  };
  struct Transfer {
    Package package;
    PortId port;
  };
  struct Word {
    LinkWord word;
    PortId port;
  };

  // Packages on a clean link: links_inline.h.
  void launch(PortId port, Cycle now);
  bool admit(PortId port, const Package& package, Cycle now);
  LinkWord take_word(PortId port, Cycle now);
  void hear(PortId port, const LinkWord& word, Cycle now);
  void update_ready(PortId port, Cycle now);

  // What is hit, what crosses a cut, and the link's own messages: links.cpp.
  void expose(PortId port);
  void fire(std::uint32_t timer);
  void arm_hit(PortId port, Timer timer);
  Cycle next_hit(PortId port, Timer timer) const;
  bool transmit_one(PortId port, Cycle now);
  LinkMessage take_link_message(PortId port, OutgoingSelector::Source source);
  void emit(PortId port, const FiberSlot& slot);
  Cycle next_slot() const;
  void take_slots(Cycle now);
  void take_slot(const PortSlot& arrival, Cycle now);
  void check(const PortSlot& arrival, Cycle now);
  void release_held(Cycle now);
  bool send_careful_word(PortId port, Cycle now);
  void doubt(PortId port);

  // ER, source error messages and replays: link_recovery.cpp.
  void raise_er(PortId port, Cycle now);
  void report_error(PortId port, Cycle now);
  void repeat_reports(Cycle now);
  void obey(PortId port, const Package& package, Cycle now);
  void replay(PortId port, const LinkMessage& request, Cycle now);
  void check_for_silence(Cycle now);
  void give_up(PortId port, Cycle now);
  bool resume(PortId port, Cycle now);
  void record(PortId port, Recovery::Action action, std::optional<Cycle> resumed);
  PortId sibling(PortId port, unsigned channel) const;

  const LinkConfig config_;
  const LinkTiming timing_;
  const Cycle to_decoder_;
  const Cycle to_receiver_;
  const std::uint32_t resend_depth_;
  const std::size_t vcs_;
  const bool every_clock_;
  FlowControl& flow_;
  std::vector<End> ends_;
  std::vector<Trouble> troubles_;
  std::vector<std::uint32_t> last_sent_;  ///< For each port and VC: its latest package's number.
  WorkList exposed_;  ///< Ports whose messages, or whose acknowledgements, can be hit.
  Cycle next_silence_check_ = kNever;
  WorkList restless_;  ///< Ports whose next message needs transmit_one().
  TimerWheel timers_;
  DelayLine<Transfer> clean_;  ///< From the grant to the far end of the hold.
  DelayLine<PortSlot> slots_;  ///< From the fiber's start to the decoder.
  DelayLine<Transfer> held_;   ///< From the decoder to the end of the hold.
  DelayLine<Word> words_;
  std::deque<PortSlot> outbox_;
  std::multimap<Cycle, PortSlot> inbox_;  ///< By the clock in which they reach the decoder.
  std::vector<Transfer> released_;        ///< Accepted from `held_` in this clock.
  std::vector<PortId> reports_due_;       ///< Their report timer fired in this clock.
  std::vector<PortId> fallen_;            ///< Went down in this clock.
  std::uint64_t unacknowledged_ = 0;
  bool errors_stopped_ = false;
  ErrorCounts errors_;
  std::vector<Recovery> recoveries_;
  LinkProbe* probe_ = nullptr;
};

}  // namespace star

#include "star/channel/links_inline.h"
