#pragma once

// The path of a package, and of its acknowledgement and credit, over a clean link.
// It is inline so that the fabric's clock compiles to one loop.

#include <algorithm>

#include "star/channel/links.h"

namespace star {

inline void Links::start_clock(Cycle now) {
  if (STAR_UNLIKELY(now >= next_silence_check_)) check_for_silence(now);
  timers_.fire(now, [this](std::uint32_t timer) { fire(timer); });
}

inline void Links::send(PortId port, const Package& package, Cycle now) {
  ResendQueue& queue = ends_[port].core.resend_queue;
  if (STAR_UNLIKELY(probe_)) probe_->logged(port, package, queue.end(), now);
  last_sent_[port * vcs_ + flow_.layout.vc.of(package.context)] = queue.end();
  queue.log(package);
  ++unacknowledged_;
  if (STAR_UNLIKELY(restless_.contains(port) || ends_[port].cut)) return restless_.add(port);
  launch(port, now);
}

/// Sends the resend queue's next package, unharmed.
inline void Links::launch(PortId port, Cycle now) {
  End& end = ends_[port];
  ResendQueue& queue = end.core.resend_queue;
  if (STAR_UNLIKELY(probe_)) {
    probe_->transmitted(port, queue.peek(), queue.next(), queue.replaying(), {}, now);
  }
  Transfer& transfer = clean_.push(now + to_receiver_);
  transfer.package = queue.take_next();
  transfer.port = end.peer;
  update_ready(port, now);
}

inline void Links::update_ready(PortId port, Cycle now) {
  const ChannelCore& core = ends_[port].core;
  const bool has_room = core.resend_queue.size() < resend_depth_;
  flow_.gates.set_ready(port, (core.resend_queue.backlog() == 0) & has_room);
  if (STAR_UNLIKELY(probe_)) probe_->changed(port, core, now);
}

inline bool Links::transmit(Cycle now) {
  if (restless_.empty()) return false;
  restless_.retain([&](PortId port) { return transmit_one(port, now); });
  return true;
}

template <typename Receiver>
bool Links::receive(Cycle now, Receiver& receiver) {
  bool arrived = false;
  clean_.drain(now, [&](const Transfer& transfer) {
    arrived = true;
    if (admit(transfer.port, transfer.package, now)) {
      receiver.accept(transfer.port, transfer.package);
    }
  });
  // The hold releases before the decoder rejects: what leaves in this clock is already past it.
  if (STAR_UNLIKELY(std::min(held_.next_due(), next_slot()) <= now)) {
    arrived = true;
    release_held(now);
    for (const Transfer& transfer : released_) receiver.accept(transfer.port, transfer.package);
    released_.clear();
    take_slots(now);
  }
  if (STAR_UNLIKELY(!reports_due_.empty())) repeat_reports(now);
  if (STAR_UNLIKELY(!fallen_.empty())) {
    arrived = true;
    for (const PortId port : fallen_) receiver.link_down(port);
    fallen_.clear();
  }
  words_.drain(now, [&](const Word& arrival) {
    arrived = true;
    hear(arrival.port, arrival.word, now);
  });
  return arrived;
}

inline bool Links::admit(PortId port, const Package& package, Cycle now) {
  IncomingSelector& selector = ends_[port].core.incoming_selector;
  const bool accepted =
      !STAR_UNLIKELY(selector.state() != IncomingSelector::State::kAccepting) || resume(port, now);
  if (STAR_UNLIKELY(probe_)) probe_->released(port, package, accepted, now);
  if (STAR_UNLIKELY(!accepted)) return false;
  selector.count_package();
  if (STAR_UNLIKELY(probe_)) probe_->changed(port, ends_[port].core, now);
  flow_.reporter.with_news().add(port);
  return true;
}

inline void Links::hear(PortId port, const LinkWord& word, Cycle now) {
  ResendQueue& queue = ends_[port].core.resend_queue;
  unacknowledged_ -= queue.acknowledge(word.ack);
  const CreditReport& credit = word.credit;
  if (!STAR_UNLIKELY(credit.vc >= vcs_)) {
    const bool all_arrived = !queue.holds(last_sent_[port * vcs_ + credit.vc]);
    flow_.gates.update(port, credit.vc, credit.count, credit.empty & all_arrived, now);
  }
  update_ready(port, now);
}

inline LinkWord Links::take_word(PortId port, Cycle now) {
  return {ends_[port].core.incoming_selector.expected(), flow_.reporter.take_report(port, now + 1)};
}

inline void Links::send_words(Cycle now) {
  flow_.reporter.with_news().retain([&](PortId port) {
    const End& end = ends_[port];
    if (STAR_UNLIKELY(end.careful_words)) return send_careful_word(port, now);
    Word& sent = words_.push(now + to_decoder_);
    sent.word = take_word(port, now);
    sent.port = end.peer;
    if (STAR_UNLIKELY(probe_)) probe_->word_sent(port, sent.word, false, now);
    return flow_.reporter.has_changes(port);
  });
}

inline Cycle Links::next_slot() const {
  return std::min(slots_.next_due(), inbox_.empty() ? kNever : inbox_.begin()->first);
}

inline Cycle Links::next_clock(Cycle now) const {
  if (!restless_.empty() || !flow_.reporter.with_news().empty()) return now;
  return std::min({clean_.next_due(), words_.next_due(), next_slot(), held_.next_due(),
                   timers_.next_due(), busy() ? next_silence_check_ : kNever});
}

}  // namespace star
