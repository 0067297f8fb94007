#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "star/channel/flawless_links.h"
#include "star/channel/receivers.h"

namespace star {

/// The channel cores of many bundles, and the fibers between them.
///
/// The hardware sends a message and a link word in every clock. The model leaves out those that
/// are not hit and tell the receiver nothing new, which changes no result. This class is the path
/// of a package, and of its acknowledgement and credit, over a clean link; its parts do the rest.
///
/// Each clock runs start_clock(), any send()s, transmit(), receive() and send_words(), in order.
/// A caller that has set no probe may give `kProbed` as false, which spares the tests of it.
class Links {
 public:
  /// With `every_clock`, nothing is left out: slow, and the reference for the shortcuts.
  /// Each end names one of `kinds`, which all have the same channels.
  Links(std::vector<LinkConfig> kinds, std::vector<LinkEnd> ends, FlowControl& flow,
        bool every_clock = false);
  Links(const LinkConfig& config, std::vector<LinkEnd> ends, FlowControl& flow,
        bool every_clock = false)
      : Links(std::vector{config}, std::move(ends), flow, every_clock) {}

  /// While nothing can go wrong on any link and nothing watches, the cores keep no state, and a
  /// clock's steps are those of this object instead. Else it is null.
  FlawlessLinks* flawless() { return state_.ends.empty() ? &flawless_ : nullptr; }

  /// Makes the links not flawless, as faults and probes do by themselves.
  /// Throws std::logic_error if flawless links have already carried something.
  void keep_cores();

  /// Before the first clock: makes the direction that leaves `physical` subject to faults.
  void set_fiber(PortId physical, Fiber fiber);

  /// Before the first clock, for an end that receives from such a direction in another partition.
  void expose(PortId port);

  /// Before the first clock: takes back what set_fiber() gave, if anything.
  std::optional<Fiber> take_fiber(PortId physical) { return transmitters_.take_fiber(physical); }

  /// Before the first clock, for all physical channels of a bundle's end: they then leave nothing
  /// out. Gives the place at which each clock's frame is kept.
  const Passage& watch_fibers(PortId physical);

  void set_probe(LinkProbe* probe);
  LinkProbe* probe() const { return state_.probe; }

  /// From now on nothing new goes wrong, so that recoveries under way can end.
  void calm_fibers() { transmitters_.calm_fibers(); }

  void start_clock(Cycle now);

  /// After start_clock(): tells what receive() will accept in this clock, and what credits it will
  /// hear. Nothing that is sent in between can change either.
  template <typename Accept, typename Hear>
  void foresee(Cycle now, Accept&& accept, Hear&& hear) const;

  /// At most once for a port and clock, and only if the credit gate of the package's VC is open.
  template <bool kProbed = true>
  void send(PortId port, const Package& package, Cycle now);

  /// Sends backlogs, the link's own messages and those that are hit. Says whether there were any.
  bool transmit(Cycle now);

  /// Calls `receiver.accept(port, package)` and `receiver.link_down(port)`.
  /// Says whether anything arrived.
  template <bool kProbed = true, typename Receiver>
  bool receive(Cycle now, Receiver& receiver);

  template <bool kProbed = true>
  void send_words(Cycle now);

  /// Between clocks: calls `visit(line)` for each DelayLine of what is in flight on a kind of link.
  /// The ends of a link tell each other nothing but through these.
  template <typename Visit>
  void visit_lines(unsigned kind, Visit&& visit) {
    visit(state_.paths[kind].packages);
    visit(state_.paths[kind].words);
    state_.cables.visit_lines(kind, visit);
  }

  Cables& cables() { return state_.cables; }
  bool connected(PortId port) const { return state_.map[port].peer != LinkEnd::kUnconnected; }
  const ChannelCore& core(PortId port) const { return state_.ends[port].core; }

  const LinkTiming& timing(PortId port) const { return state_.timing(port); }

  /// The first clock from `now` on with something to do, or kNever.
  Cycle next_clock(Cycle now) const;

  /// Whether any package waits for its acknowledgement.
  bool busy() const { return state_.unacknowledged != 0 || flawless_.last_ack() != kNever; }

  bool any_down() const { return ladder_.any_down(); }
  bool recovering() const { return ladder_.recovering(); }
  const ErrorCounts& errors() const { return state_.errors; }
  const std::vector<Recovery>& recoveries() const { return ladder_.recoveries(); }

 private:
  void send_with_care(PortId port, const Package& package, Cycle now);
  void log(PortId port, const Package& package);
  void leave_nothing_out(PortId port);

  LinkState state_;
  FlawlessLinks flawless_{state_};
  Transmitters transmitters_{state_};
  Ladder ladder_{state_, transmitters_};
  Receivers receivers_{state_, transmitters_, ladder_};
};

inline void Links::start_clock(Cycle now) {
  state_.gate_changes.drain(now, [this](const LinkState::GateChange& change) {
    state_.flow.gates.set_ready(change.port, change.ready);
    if (change.down) state_.flow.gates.set_down(change.port, true);
  });
  ladder_.start_clock(now);
  transmitters_.start_clock(now);
  receivers_.start_clock(now);
}

template <typename Accept, typename Hear>
void Links::foresee(Cycle now, Accept&& accept, Hear&& hear) const {
  const auto arrive = [&](const LinkState::Transfer& transfer) {
    if (ladder_.will_listen(transfer.port, now)) accept(transfer.port, transfer.package);
  };
  for (const LinkState::Path& path : state_.paths) {
    path.words.peek(now, [&](const LinkState::Word& arrival) {
      if (!core(arrival.port).incoming_selector.trusts_word(now)) return;
      hear(arrival.port, arrival.unsettled().credit);
    });
    path.packages.peek(now, arrive);
  }
  receivers_.foresee(now, arrive, hear);
}

inline void Links::log(PortId port, const Package& package) {
  ResendQueue& queue = state_.ends[port].core.resend_queue;
  const FlowControl& flow = state_.flow;
  const unsigned vc = std::min(flow.layout.vc.of(package.context), flow.vcs - 1);
  state_.last_sent[std::size_t{port} * flow.vcs + vc] = queue.end();
  queue.log(package);
  ++state_.unacknowledged;
}

template <bool kProbed>
inline void Links::send(PortId port, const Package& package, Cycle now) {
  const LinkState::End& end = state_.ends[port];
  if (STAR_UNLIKELY(end.careful || end.most_backlog != 0 || transmitters_.restless(port) ||
                    (kProbed && state_.probe))) {
    return send_with_care(port, package, now);
  }
  log(port, package);
  state_.launch_only(port, package, now);
}

inline bool Links::transmit(Cycle now) {
  if (!transmitters_.busy()) return false;
  transmitters_.transmit(now);
  return true;
}

template <bool kProbed, typename Receiver>
bool Links::receive(Cycle now, Receiver& receiver) {
  bool arrived = false;
  for (LinkState::Path& path : state_.paths) {
    path.words.drain(now, [&](const LinkState::Word& arrival) {
      arrived = true;
      if (STAR_UNLIKELY(!core(arrival.port).incoming_selector.trusts_word(now))) return;
      state_.hear<kProbed>(arrival.port, arrival.unsettled(), now);
    });
  }
  if (STAR_UNLIKELY(ladder_.has_steps(now))) {
    arrived = true;
    for (const PortId port : ladder_.take_steps(now)) receiver.link_down(port);
  }
  for (LinkState::Path& path : state_.paths) {
    path.packages.drain(now, [&](const LinkState::Transfer& transfer) {
      arrived = true;
      if (receivers_.admit<kProbed>(transfer.port, transfer.package, now)) {
        receiver.accept(transfer.port, transfer.package);
      }
    });
  }
  if (STAR_UNLIKELY(receivers_.has_arrivals(now))) {
    arrived = true;
    for (const auto& [package, port] : receivers_.take_arrivals(now))
      receiver.accept(port, package);
  }
  return arrived;
}

template <bool kProbed>
inline void Links::send_words(Cycle now) {
  CreditReporter& reporter = state_.flow.reporter;
  reporter.visit_news([&](PortId port) {
    const LinkState::End& end = state_.ends[port];
    if (STAR_UNLIKELY(end.careful_words)) return transmitters_.send_careful_word(port, now);
    LinkState::Path& path = state_.paths[end.kind];
    LinkState::Word& sent = path.words.push(now + path.to_decoder);
    sent.word = state_.take_word(port, now);
    sent.port = end.peer;
    if (kProbed && STAR_UNLIKELY(state_.probe))
      state_.probe->word_sent(port, sent.word, false, now);
    return reporter.has_changes(port);
  });
}

inline Cycle Links::next_clock(Cycle now) const {
  if (transmitters_.busy() || state_.flow.reporter.any_news()) return now;
  Cycle next = std::min({state_.gate_changes.next_due(), transmitters_.next_due(),
                         ladder_.next_due(), receivers_.next_due(), flawless_.last_ack()});
  for (const LinkState::Path& path : state_.paths) {
    next = std::min({next, path.packages.next_due(), path.words.next_due()});
  }
  return next;
}

}  // namespace star
