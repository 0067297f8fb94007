#pragma once

// The path that every message takes through a switch. It is inline so that the fabric's clock
// compiles to one loop, and uses `&` for `&&` where a branch could not be predicted.

#include <utility>

#include "star/router/switch_bank.h"

namespace star {

template <bool kProbed, typename Send>
bool SwitchBank::arbitrate(Cycle now, Send&& send) {
  if (open_packets_ != 0) find_abandoned_packets(now);
  const std::size_t grants =
      plain_ ? grant_all<true, kProbed>(now, send) : grant_all<false, kProbed>(now, send);
  const bool irregular = !irregular_.empty();
  if (STAR_UNLIKELY(irregular)) handle_irregular(now);
  occupied_.retain([this](QueueId id) {
    const bool waiting = !queues_[id].entries.empty();
    return waiting & !queues_[id].parked;
  });
  return grants != 0 || irregular;
}

template <bool kPlain, bool kProbed, typename Send>
std::size_t SwitchBank::grant_all(Cycle now, Send&& send) {
  if (!kPlain && classes_) classes_->start_clock();
  const std::size_t grants = collect_bids<kPlain>(now);
  for (std::size_t i = 0; i < grants; ++i) {
    const PortId output = contested_[i];
    const Package& package = grant<kPlain, kProbed>(output, now);
    if (!STAR_UNLIKELY(flow_.gates.down(output))) send(output, package);
  }
  return grants;
}

template <bool kPlain>
std::size_t SwitchBank::collect_bids(Cycle now) {
  std::size_t contested = 0;
  for (const QueueId id : occupied_) {
    Queue& queue = queues_[id];
    const Entry& head = queue.entries.front();
    const bool first = layout_.first.set_in(head.package.context);
    if (!kPlain && first && !queue.open && !queue.steered) steer(queue, now);
    const PortId port = first ? head.output : queue.output;
    if (STAR_UNLIKELY((first == queue.open) | (port == kNoOutput))) {
      irregular_.push_back(id);
      continue;
    }
    const unsigned vc = queue.output_vc;
    Output& output = outputs_[port];
    OutputVc& lane = output_vcs_[port * vcs_ + vc];
    if (STAR_UNLIKELY(flow_.gates.starved(port, vc))) {
      queue.parked = true;
      queue.next_parked = std::exchange(lane.first_parked, id);
      flow_.gates.watch(port, vc);
      continue;
    }
    const bool eligible = flow_.gates.takes_now(port) & !(first & lane.locked);
    // Distances from the round-robin pointers; wrapping early or late keeps the same order.
    std::uint64_t rank = (vc - output.next_vc) % kMaxVcs;
    if (!kPlain && classes_ && eligible) {
      const std::optional<std::uint32_t> by_class = classes_->rank(port, vc, now);
      if (!by_class) continue;
      rank = *by_class;
    }
    rank = rank << 16 | static_cast<std::uint16_t>(id - lane.next_queue);
    const std::uint64_t bid = rank << 32 | id | (static_cast<std::uint64_t>(eligible) - 1);
    contested_[contested] = port;
    contested += static_cast<std::size_t>(eligible & (output.best_bid == kNoBid));
    output.best_bid = std::min(output.best_bid, bid);
  }
  return contested;
}

/// The package stays in place until the next accept().
template <bool kPlain, bool kProbed>
const Package& SwitchBank::grant(PortId output, Cycle now) {
  Output& arbiter = outputs_[output];
  const auto id = static_cast<QueueId>(arbiter.best_bid);
  Queue& queue = queues_[id];
  Package& package = queue.entries.front().package;
  const bool open = !layout_.last.set_in(package.context);
  const unsigned vc = queue.output_vc;
  if constexpr (!kPlain) {
    package.context.bits = (package.context.bits & ~layout_.vc.mask()) | layout_.vc.place(vc);
    queue.steered = false;
    if (classes_) classes_->charge(output, vc, now);
  }
  arbiter = {kNoBid, vc + 1};
  OutputVc& lane = output_vcs_[output * vcs_ + vc];
  lane.next_queue = id + 1;
  lane.locked = open;
  open_packets_ += static_cast<std::uint64_t>(open) - static_cast<std::uint64_t>(queue.open);
  queue.open = open;
  queue.stale = false;
  queue.output = output;
  pop<kProbed>(queue, now);
  if (STAR_UNLIKELY(flow_.gates.down(output))) {
    defend(queue.input, Defence::kDeadOutput, now);
  } else {
    flow_.gates.spend(output, vc, now);
    ++traversals_;
    if (kProbed && STAR_UNLIKELY(probe_)) probe_->granted(queue.input, output, package, now);
  }
  return package;
}

inline void SwitchBank::resume(PortId output, unsigned vc) {
  QueueId id = std::exchange(output_vcs_[output * vcs_ + vc].first_parked, kNoQueue);
  for (; id != kNoQueue; id = queues_[id].next_parked) {
    queues_[id].parked = false;
    occupied_.add(id);
  }
}

template <bool kProbed>
inline void SwitchBank::pop(Queue& queue, Cycle now) {
  queue.entries.pop();
  if (!queue.entries.empty()) flow_.reporter.release(queue.input, queue.vc, 1);
  if (kProbed && STAR_UNLIKELY(probe_)) {
    probe_->queue_changed(queue.input, queue.vc, queue.entries.size(), now);
  }
}

template <bool kProbed>
inline void SwitchBank::accept(PortId input, const Package& package, Cycle now) {
  const Input& plane = inputs_[input];
  const unsigned route = plane.table->lookup(layout_.destination.of(package.context));
  if (kProbed && STAR_UNLIKELY(probe_)) probe_->routed(input, package, route, now);
  const unsigned vc = layout_.vc.of(package.context);
  if (STAR_UNLIKELY(vc >= vcs_)) return defend(input, Defence::kBadDestination, now);
  const QueueId id = input * vcs_ + vc;
  Ring<Entry>& entries = queues_[id].entries;
  // An overrun returns no credit: it can only come from one credit too many.
  if (STAR_UNLIKELY(entries.size() > flow_.gates.credits(input))) {
    return defend(input, Defence::kOverrun, now);
  }
  flow_.reporter.arrive(input, vc, entries.empty());
  // A turn back is never a right route, and could close a cycle of waiting buffers.
  const PortId output = plane.first_port + route;
  Entry& entry = entries.push();
  entry.package = package;
  entry.output = ((route < plane.ports) & (output != input)) ? output : kNoOutput;
  occupied_.add(id, !queues_[id].parked);
  if (kProbed && STAR_UNLIKELY(probe_)) probe_->queue_changed(input, vc, entries.size(), now);
}

}  // namespace star
