#include "star/channel/links.h"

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
    ends_[port].careful_words = every_clock;
    troubles_[port].place = ends[port];
    flow_.gates.set_down(port, !connected);
    restless_.add(port, every_clock && connected);
    flow_.reporter.with_news().add(port, every_clock && connected);
  }
}

void Links::set_fiber(PortId port, Fiber fiber) {
  troubles_[port].fiber = std::make_unique<Fiber>(std::move(fiber));
  arm_hit(port, kMessageHit);
  arm_hit(port, kWordHit);
  exposed_.add(port);
  exposed_.add(ends_[port].peer);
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

void Links::fire(std::uint32_t timer, Cycle now) {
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
      if (troubles_[port].next_report == now) reports_due_.push_back(port);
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

  if (source == Source::kResendQueue && flipped == 0 && !every_clock_) {
    launch(port, now);
  } else {
    const std::uint32_t sequence = queue.next();
    const Package package =
        source == Source::kResendQueue ? queue.take_next() : take_link_message(port, source).pack();
    if (probe_ != nullptr) probe_->transmitted(port, package, sequence, replay, errors, now);
    Message message = Omb::load(package);
    message ^= errors;
    encoded_.push(now + to_decoder_) = {message, package, ends_[port].peer, flipped != 0};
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

void Links::check(const Encoded& arrival, Cycle now) {
  ChannelCore& core = ends_[arrival.port].core;
  const DecodedMessage decoded = core.edc_pipe.check(arrival.message, now);
  if (probe_ != nullptr && arrival.hit) probe_->checked(arrival.port, decoded, now);
  if (decoded.status == secded::Status::kUncorrectable) {
    ++errors_.uncorrectable;
    if (core.incoming_selector.listening()) raise_er(arrival.port, now);
    return;
  }
  if (decoded.package != arrival.sent) {
    ++errors_.undetected;
    doubt(arrival.port);
  } else if (arrival.hit) {
    ++errors_.corrected;
  }
  held_.push(now + 1 + timing_.hold) = {decoded.package, arrival.port};
}

void Links::release_held(Cycle now) {
  held_.drain(now, [&](const Transfer& transfer) {
    const auto& [package, port] = transfer;
    if (!ends_[port].core.edc_pipe.survived_hold(now - 1 - timing_.hold)) {
      if (probe_ != nullptr) probe_->released(port, package, false, now);
    } else if (package.context.valid()) {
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
  if (const std::optional<LinkWord> heard = LinkWord::unpack(word.pack() ^ errors)) {
    trouble.in_doubt |= errors != 0;
    words_.push(now + to_decoder_) = {*heard, end.peer};
  } else {
    ++errors_.link_words_lost;
  }

  const bool repeat = every_clock_ || trouble.unheard_vcs != 0;
  end.careful_words = repeat || trouble.in_doubt;
  return repeat || flow_.reporter.has_changes(port);
}

/// Steers only which link words are left out: the hardware does not know of an unseen error.
void Links::doubt(PortId port) {
  troubles_[port].in_doubt = true;
  ends_[port].careful_words = true;
}

}  // namespace star
