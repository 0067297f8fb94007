#pragma once

// The path that every message takes through a switch. It is inline so that the fabric's clock
// compiles to a few loops, and uses `&` for `&&` where a branch could not be predicted.

#include <utility>

#include "star/router/switch_bank.h"

namespace star {

template <SwitchBank::Mode kMode, typename Send>
bool SwitchBank::arbitrate(Cycle now, Send&& send) {
  if (open_packets_ != 0) find_abandoned_packets(now);
  const bool plain = kMode == Mode::kFlawless ? plain_if_flawless_ : plain_;
  const bool granted =
      plain ? grant_all<true, kMode>(now, send) : grant_all<false, kMode>(now, send);
  if (!STAR_UNLIKELY(!irregular_.empty())) return granted;
  handle_irregular(now);
  return true;
}

template <bool kPlain, SwitchBank::Mode kMode, typename Send>
bool SwitchBank::grant_all(Cycle now, Send&& send) {
  if (!kPlain && classes_) classes_->start_clock();
  collect_bids<kPlain, kMode>(now);
  const std::uint32_t* const losers_end = occupied_.end();
  for (const PortId output : contested_) grant<kPlain, kMode>(output, now, send);
  traversals_ += contested_.end() - contested_.begin();
  std::for_each(losers_end, std::as_const(occupied_).end(), [this](QueueId id) { advance(id); });
  return !contested_.empty();
}

/// Leaves on the list of occupied queues only those that must try again.
template <bool kPlain, SwitchBank::Mode kMode>
void SwitchBank::collect_bids(Cycle now) {
  const CreditGates& gates = flow_.gates;
  PortId* contested = contested_.begin();
  QueueId* losers = occupied_.begin();
  for (const QueueId id : occupied_) {
    Queue& queue = queues_[id];
    Entry& head = entries_.front(queue.entries);
    const bool first = layout_.first.set_in(head.package.context);
    if (!kPlain && (first & !queue.open & !queue.steered)) steer(queue, head, now);
    const PortId port = first ? head.output : queue.output;
    if (STAR_UNLIKELY(first == queue.open || port == kNoOutput)) {
      irregular_.push_back(id);
      continue;
    }
    const unsigned vc = queue.output_vc;
    OutputVc& lane = output_vcs_[port * vcs_ + vc];
    if (STAR_UNLIKELY(gates.starved(port, vc))) {
      park(id, port, vc);
      continue;
    }
    Output& output = outputs_[port];
    // Distances back to the round-robin pointers; wrapping early or late keeps the same order.
    std::uint64_t priority = (output.next_vc + ~vc) % kMaxVcs;
    bool eligible = (kMode == Mode::kFlawless || gates.takes_now(port)) && !(lane.locked && first);
    if (!kPlain && STAR_UNLIKELY(classes_) && eligible) {
      const std::optional<std::uint32_t> rank = classes_->rank(port, vc, now);
      eligible = rank.has_value();
      priority = ~rank.value_or(0);
    }
    if (STAR_UNLIKELY(!eligible)) {
      *losers++ = id;
      continue;
    }
    priority = priority << 16 | static_cast<std::uint16_t>(lane.last_place - queue.place);
    const std::uint64_t bid = priority << 32 | ~id;
    const std::uint64_t best = output.best_bid;
    const std::uint64_t winner = std::max(best, bid);
    const auto rivals = static_cast<std::size_t>(best != kNoBid);
    output.best_bid = winner;
    *contested = port;
    *losers = ~static_cast<QueueId>(best ^ bid ^ winner);
    contested += 1 - rivals;
    losers += rivals;
  }
  contested_.end_at(contested);
  occupied_.end_at(losers);
}

template <bool kPlain, SwitchBank::Mode kMode, typename Send>
void SwitchBank::grant(PortId output, Cycle now, Send&& send) {
  Output& arbiter = outputs_[output];
  const QueueId id = ~static_cast<QueueId>(arbiter.best_bid);
  Queue& queue = queues_[id];
  Package& package = entries_.front(queue.entries).package;
  const bool open = !layout_.last.set_in(package.context);
  const unsigned vc = queue.output_vc;
  if constexpr (!kPlain) {
    package.context.bits = (package.context.bits & ~layout_.vc.mask()) | layout_.vc.place(vc);
    queue.steered = false;
    if (STAR_UNLIKELY(classes_)) classes_->charge(output, vc, now);
  }
  arbiter.best_bid = kNoBid;
  arbiter.next_vc = vc + 1;
  OutputVc& lane = output_vcs_[output * vcs_ + vc];
  lane.last_place = queue.place;
  if (open | queue.open) {
    open_packets_ += static_cast<std::uint64_t>(open) - static_cast<std::uint64_t>(queue.open);
    lane.locked = queue.open = open;
    queue.stale = false;
    queue.output = output;
  }
  pop<kMode>(id, now);
  if (STAR_UNLIKELY(flow_.gates.down(output))) {
    --traversals_;
    return defend(queue.input, Defence::kDeadOutput, now);
  }
  if constexpr (kMode == Mode::kFlawless) {
    flow_.gates.spend(output, vc);
  } else {
    flow_.gates.spend(output, vc, now);
  }
  if (kMode == Mode::kProbed && STAR_UNLIKELY(probe_))
    probe_->granted(queue.input, output, package, now);
  send(output, package);
}

inline void SwitchBank::park(QueueId id, PortId output, unsigned vc) {
  queues_[id].next_parked = std::exchange(output_vcs_[output * vcs_ + vc].first_parked, id + 1);
  flow_.gates.watch(output, vc);
}

inline void SwitchBank::resume(PortId output, unsigned vc) {
  QueueId next = std::exchange(output_vcs_[output * vcs_ + vc].first_parked, 0);
  for (; next != 0; next = queues_[next - 1].next_parked) occupied_.add(next - 1);
}

/// If that puts the queue back on the list, advance() must follow.
template <SwitchBank::Mode kMode>
inline void SwitchBank::pop(QueueId id, Cycle now) {
  Queue& queue = queues_[id];
  entries_.pop(queue.entries);
  occupied_.add(id, queue.entries.size != 0);
  if (kMode == Mode::kProbed && STAR_UNLIKELY(probe_)) {
    probe_->queue_changed(queue.input, queue.vc, queue.entries.size, now);
  }
}

/// A message has moved from the buffer to the head.
inline void SwitchBank::advance(QueueId id) {
  flow_.reporter.release(queues_[id].input, queues_[id].vc, 1);
}

inline SwitchBank::QueueId SwitchBank::use_queue(PortId input, unsigned vc) {
  const QueueId id = input * vcs_ + vc;
  if (STAR_UNLIKELY(!queues_[id].used)) first_use(input, vc);
  return id;
}

inline void SwitchBank::push(QueueId id, const Package& package, PortId output) {
  Queue& queue = queues_[id];
  const bool empty = queue.entries.size == 0;
  Entry& entry = entries_.push(queue.entries);
  occupied_.add(id, empty);
  entry.package = package;
  entry.output = output;
}

/// A turn back is never a right route, and could close a cycle of waiting buffers.
inline PortId SwitchBank::output_of(PortId input, unsigned route) const {
  const PortId output = inputs_[input].first_port + route;
  return route < inputs_[input].ports && output != input ? output : kNoOutput;
}

inline PortId SwitchBank::route_flawless(PortId input, NodeId destination) {
  PortId output = known_outputs_.find(input, destination);
  if (output != input) return output;
  if (steering_ == nullptr) {
    output = output_of(input, inputs_[input].table->lookup(destination));
  } else if (plain_if_flawless_) {
    output = steer_on_arrival(input, destination);
  } else {
    return kNoOutput;
  }
  known_outputs_.add(input, destination, output);
  return output;
}

template <typename Report>
inline void SwitchBank::accept_flawless(PortId input, const Package& package, Cycle now,
                                        Report&& report) {
  const PortId output = route_flawless(input, layout_.destination.of(package.context));
  const unsigned vc = layout_.vc.of(package.context);
  if (STAR_UNLIKELY(vc >= vcs_)) return defend(input, Defence::kBadDestination, now);
  const QueueId id = use_queue(input, vc);
  CreditReporter& reporter = flow_.reporter;
  const bool empty = queues_[id].entries.size == 0;
  if (STAR_UNLIKELY(!empty || reporter.has_news(input))) {
    push(id, package, output);
    return reporter.arrive(input, vc, empty);
  }
  push(id, package, output);
  report(reporter.arrive_and_report(input, vc));
}

template <SwitchBank::Mode kMode>
inline void SwitchBank::accept(PortId input, const Package& package, Cycle now) {
  const unsigned route =
      kMode != Mode::kProbed && steering_ != nullptr
          ? RoutingTable::kNoRoute
          : inputs_[input].table->lookup(layout_.destination.of(package.context));
  if (kMode == Mode::kProbed && STAR_UNLIKELY(probe_)) probe_->routed(input, package, route, now);
  const unsigned vc = layout_.vc.of(package.context);
  if (STAR_UNLIKELY(vc >= vcs_)) return defend(input, Defence::kBadDestination, now);
  const QueueId id = use_queue(input, vc);
  const unsigned size = queues_[id].entries.size;
  // An overrun returns no credit: it can only come from one credit too many.
  if (STAR_UNLIKELY(size > flow_.gates.credits(input))) {
    return defend(input, Defence::kOverrun, now);
  }
  push(id, package, output_of(input, route));
  flow_.reporter.arrive(input, vc, size == 0);
  if (kMode == Mode::kProbed && STAR_UNLIKELY(probe_)) {
    probe_->queue_changed(input, vc, size + 1, now);
  }
}

inline void SwitchBank::steer(Queue& queue, Entry& head, Cycle now) {
  queue.steered = true;
  if (steering_ == nullptr || head.output == queue.input) return;  // Only originate() turns back.
  const std::optional<Steering::Step> step =
      steering_->choose(queue.input, queue.vc, layout_.destination.of(head.package.context), now);
  head.output = step ? step->output : kNoOutput;
  if (!step) return;
  queue.output_vc = step->vc;
  if (probe_) probe_->steered(queue.input, step->output - inputs_[queue.input].first_port, now);
}

}  // namespace star
