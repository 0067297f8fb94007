#include "star/channel/links.h"

#include <algorithm>
#include <utility>

namespace star {

Links::Links(const LinkConfig& config, const std::vector<LinkEnd>& ends, FlowControl& flow,
             bool every_clock)
    : config_(config),
      timing_(config),
      to_decoder_(timing_.to_decoder()),
      to_receiver_(timing_.to_receiver()),
      resend_depth_(timing_.resend_depth()),
      vcs_(flow.vcs),
      every_clock_(every_clock),
      flow_(flow),
      ends_(ends.size()),
      troubles_(ends.size()),
      last_sent_(ends.size() * vcs_, ~std::uint32_t{0}),
      exposed_(ends.size()),
      restless_(ends.size()) {
  for (PortId port = 0; port < ends.size(); ++port) {
    const bool connected = ends[port].peer != LinkEnd::kUnconnected;
    ends_[port].peer = ends[port].peer;
    ends_[port].core.omb = Omb(config.medium);
    ends_[port].careful_words = every_clock || ends[port].cut;
    ends_[port].cut = ends[port].cut;
    if (ends[port].cut) expose(port);
    troubles_[port].place = ends[port];
    if (!connected) flow_.gates.set_down(port, true);
    restless_.add(port, every_clock && connected);
    flow_.reporter.with_news().add(port, every_clock && connected);
  }
}

void Links::set_fiber(PortId port, Fiber fiber) {
  troubles_[port].fiber = std::make_unique<Fiber>(std::move(fiber));
  arm_hit(port, kMessageHit);
  arm_hit(port, kWordHit);
  expose(port);
  expose(ends_[port].peer);
}

void Links::expose(PortId port) {
  exposed_.add(port);
  next_silence_check_ = 0;
}

/// The clock whose message, or link word, is the next to be hit.
Cycle Links::next_hit(PortId port, Timer timer) const {
  const Fiber* fiber = troubles_[port].fiber.get();
  if (fiber == nullptr || errors_stopped_) return kNever;
  const Cycle hit = timer == kMessageHit ? fiber->next_message_hit() : fiber->next_word_hit();
  return hit == kNever ? kNever : hit - LinkTiming::kToFiber;
}

void Links::arm_hit(PortId port, Timer timer) {
  timers_.arm(next_hit(port, timer), port * kTimerKinds + timer);
}

void Links::fire(std::uint32_t timer) {
  const PortId port = timer / kTimerKinds;
  switch (timer % kTimerKinds) {
    case kMessageHit:
      restless_.add(port);
      break;
    case kWordHit:
      ends_[port].careful_words = true;
      flow_.reporter.with_news().add(port);
      break;
    default:
      reports_due_.push_back(port);
  }
}

/// Says whether the port stays restless.
bool Links::transmit_one(PortId port, Cycle now) {
  using Source = OutgoingSelector::Source;
  ChannelCore& core = ends_[port].core;
  ResendQueue& queue = core.resend_queue;
  Trouble& trouble = troubles_[port];

  Message errors;
  if (next_hit(port, kMessageHit) == now) {
    errors = trouble.fiber->take_message_errors();
    arm_hit(port, kMessageHit);
  }
  const unsigned flipped = errors.weight();
  const Source source = core.outgoing_selector.select(queue.backlog() != 0);
  const bool replay = source == Source::kResendQueue && queue.replaying();
  errors_.resent += static_cast<std::uint64_t>(replay);

  if (source == Source::kResendQueue && flipped == 0 && !every_clock_ && !ends_[port].cut) {
    launch(port, now);
  } else {
    const std::uint32_t sequence = queue.next();
    const Package package =
        source == Source::kResendQueue ? queue.take_next() : take_link_message(port, source).pack();
    if (probe_ != nullptr) probe_->transmitted(port, package, sequence, replay, errors, now);
    Message message = Omb::load(package);
    message ^= errors;
    emit(port, {now + LinkTiming::kToFiber, FiberSlot::kNoLinkWord, message, errors});
    update_ready(port, now);
  }

  // The message after a marker ends the recovery, and three flipped bits can change a valid bit.
  if (source == Source::kIdle) trouble.owes_idle = false;
  if (source == Source::kMarker || flipped >= 3) trouble.owes_idle = true;
  return every_clock_ || trouble.owes_idle ||
         core.outgoing_selector.select(queue.backlog() != 0) != Source::kIdle;
}

LinkMessage Links::take_link_message(PortId port, OutgoingSelector::Source source) {
  ChannelCore& core = ends_[port].core;
  const std::uint16_t next = wrap_count(core.resend_queue.next());
  switch (source) {
    case OutgoingSelector::Source::kReport: {
      const unsigned channel = core.outgoing_selector.take_report();
      return ends_[sibling(port, channel)].core.incoming_selector.report(channel);
    }
    case OutgoingSelector::Source::kMarker:
      return {LinkMessage::Kind::kMarker, 0, core.outgoing_selector.take_marker(), next};
    default:
      return {LinkMessage::Kind::kIdle, 0, 0, next};
  }
}

void Links::emit(PortId port, const FiberSlot& slot) {
  if (ends_[port].cut) return outbox_.push_back({port, slot});
  slots_.push(slot.entered + timing_.flight) = {ends_[port].peer, slot};
}

bool Links::bring(const PortSlot& arrival, Cycle now) {
  const Cycle due = arrival.slot.entered + timing_.flight;
  if (due >= now) inbox_.emplace(due, arrival);
  return due >= now;
}

void Links::take_slots(Cycle now) {
  slots_.drain(now, [&](const PortSlot& arrival) { take_slot(arrival, now); });
  while (const auto arrival = inbox_.extract(now)) take_slot(arrival.mapped(), now);
}

void Links::take_slot(const PortSlot& arrival, Cycle now) {
  if (arrival.slot.link_word == FiberSlot::kNoLinkWord) return check(arrival, now);
  if (const std::optional<LinkWord> word = LinkWord::unpack(arrival.slot.link_word)) {
    return hear(arrival.port, *word, now);
  }
  ++errors_.link_words_lost;
}

void Links::check(const PortSlot& arrival, Cycle now) {
  const auto& [port, slot] = arrival;
  ChannelCore& core = ends_[port].core;
  const DecodedMessage decoded = core.edc_pipe.check(slot.message, now);
  const bool hit = slot.errors.weight() != 0;
  if (probe_ != nullptr && (hit || ends_[port].cut)) probe_->checked(port, decoded, now);
  if (decoded.status == secded::Status::kUncorrectable) {
    ++errors_.uncorrectable;
    if (core.incoming_selector.listening()) raise_er(port, now);
    return;
  }
  // A word that passes with more than one error has become another code word.
  if (std::any_of(slot.errors.words.begin(), slot.errors.words.end(),
                  [](std::uint64_t errors) { return (errors & (errors - 1)) != 0; })) {
    ++errors_.undetected;
    doubt(port);
  } else if (decoded.status == secded::Status::kCorrected) {
    ++errors_.corrected;
  }
  held_.push(now + 1 + timing_.hold) = {decoded.package, port};
}

void Links::release_held(Cycle now) {
  held_.drain(now, [&](const Transfer& transfer) {
    const auto& [package, port] = transfer;
    if (!ends_[port].core.edc_pipe.survived_hold(now - 1 - timing_.hold)) {
      if (probe_ != nullptr) probe_->released(port, package, false, now);
    } else if (flow_.layout.valid.set_in(package.context)) {
      if (admit(port, package, now)) released_.push_back(transfer);
    } else {
      obey(port, package, now);
    }
  });
}

/// Sends a link word that may be hit, or that repeats what the peer may have missed.
/// Says whether the next clock's word must be sent too.
bool Links::send_careful_word(PortId port, Cycle now) {
  End& end = ends_[port];
  Trouble& trouble = troubles_[port];
  const bool changed = flow_.reporter.has_changes(port);
  const LinkWord word = take_word(port, now);
  const bool news = std::exchange(trouble.last_ack, word.ack) != word.ack || changed;
  if (trouble.in_doubt && news) trouble.unheard_vcs = low_mask(vcs_);
  trouble.unheard_vcs &= ~(1U << word.credit.vc);

  std::uint64_t errors = 0;
  if (next_hit(port, kWordHit) == now) {
    errors = trouble.fiber->take_word_errors();
    arm_hit(port, kWordHit);
    trouble.unheard_vcs = low_mask(vcs_);
  }
  if (probe_ != nullptr) probe_->word_sent(port, word, errors != 0, now);
  const std::uint64_t bits = word.pack() ^ errors;
  trouble.in_doubt |= errors != 0 && LinkWord::unpack(bits);
  emit(port, {now + LinkTiming::kToFiber, bits, {}, {}});

  const bool repeat = every_clock_ || trouble.unheard_vcs != 0;
  end.careful_words = repeat || trouble.in_doubt || end.cut;
  return repeat || flow_.reporter.has_changes(port);
}

/// Steers only which link words are left out: the hardware does not know of an unseen error.
void Links::doubt(PortId port) {
  troubles_[port].in_doubt = true;
  ends_[port].careful_words = true;
}

}  // namespace star
