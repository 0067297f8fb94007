// From an uncorrectable message to its replay: ER, the source error message, DestER, the marker.

#include <algorithm>
#include <utility>

#include "star/channel/links.h"

namespace star {

using State = IncomingSelector::State;

PortId Links::sibling(PortId port, unsigned channel) const {
  const LinkEnd& place = troubles_[port].place;
  return port + (channel - place.channel) * place.stride;
}

/// For a new error, and for a replay that did not come in time.
void Links::raise_er(PortId port, Cycle now) {
  IncomingSelector& selector = ends_[port].core.incoming_selector;
  if (selector.state() != State::kAccepting) record(port, Recovery::Action::kResend, std::nullopt);
  selector.raise_er();
  troubles_[port].detected = now;
  if (selector.state() == State::kDown) {
    record(port, Recovery::Action::kDown, std::nullopt);
    fallen_.push_back(port);
  }
  report_error(port, now);
  if (probe_ != nullptr) probe_->changed(port, ends_[port].core, now);
}

/// The two control channels take turns, in case one of them is the one at fault.
void Links::report_error(PortId port, Cycle now) {
  Trouble& trouble = troubles_[port];
  const Cycle repeat = (now - trouble.detected) / LinkTiming::kReportInterval;
  const PortId control = sibling(port, config_.task_channel() + repeat % kControlChannels);
  ends_[control].core.outgoing_selector.request_report(trouble.place.channel);
  restless_.add(control);
  trouble.next_report =
      std::min(now + LinkTiming::kReportInterval, trouble.detected + timing_.replay_timeout());
  timers_.arm(trouble.next_report, port * kTimerKinds + kReport);
}

/// Nothing answers a report that a channel is down, so it is repeated for a set time.
void Links::repeat_reports(Cycle now) {
  for (const PortId port : reports_due_) {
    const Trouble& trouble = troubles_[port];
    const IncomingSelector& selector = ends_[port].core.incoming_selector;
    if (selector.listening() || trouble.next_report != now) continue;
    if (now < trouble.detected + timing_.replay_timeout()) {
      report_error(port, now);
    } else if (selector.er()) {
      raise_er(port, now);
    }
  }
  reports_due_.clear();
}

/// Source error messages are obeyed whatever the state of the channel that brought them:
/// else errors in both directions at once would leave each end waiting for the other.
void Links::obey(PortId port, const Package& package, Cycle now) {
  IncomingSelector& selector = ends_[port].core.incoming_selector;
  const bool listening = resume(port, now);
  const std::optional<LinkMessage> message = LinkMessage::unpack(package);
  if (!message || message->channel >= config_.channels()) return;
  switch (message->kind) {
    case LinkMessage::Kind::kIdle:
      if (listening) selector.align(message->sequence);
      break;
    case LinkMessage::Kind::kMarker:
      selector.see_marker(*message);
      break;
    case LinkMessage::Kind::kSourceError:
      replay(sibling(port, message->channel), *message, now);
      break;
    case LinkMessage::Kind::kDown:
      give_up(sibling(port, message->channel), now);
      break;
  }
  flow_.reporter.with_news().add(port, troubles_[port].in_doubt);  // The count may have moved.
  if (probe_ != nullptr) probe_->changed(port, ends_[port].core, now);
}

void Links::replay(PortId port, const LinkMessage& request, Cycle now) {
  ChannelCore& core = ends_[port].core;
  if (!core.outgoing_selector.request_replay(request.attempt)) return;
  unacknowledged_ -= core.resend_queue.acknowledge(request.sequence);
  core.resend_queue.rewind();
  restless_.add(port);
  update_ready(port, now);
}

/// Covers a receiver that is down and cannot say so, and acknowledgements that never get through.
/// It acts in the clocks that are multiples of the timeout; those skipped had nothing to wait for.
void Links::check_for_silence(Cycle now) {
  const Cycle timeout = timing_.ack_timeout();
  next_silence_check_ = now - now % timeout + timeout;
  if (now % timeout != 0) return;
  for (const PortId port : exposed_) {
    const ResendQueue& queue = ends_[port].core.resend_queue;
    const auto awaited = queue.size() == 0 ? std::nullopt : std::optional(queue.oldest());
    if (std::exchange(troubles_[port].awaited, awaited) != awaited || !awaited) continue;
    const PortId receiver = ends_[port].peer;
    if (ends_[receiver].core.incoming_selector.state() != State::kDown) {
      recoveries_.push_back(
          {receiver, Recovery::Action::kDown, ends_[port].core.omb.fibers(), now, std::nullopt});
    }
    give_up(port, now);
  }
}

void Links::give_up(PortId port, Cycle now) {
  ResendQueue& queue = ends_[port].core.resend_queue;
  unacknowledged_ -= queue.size();
  queue.clear();
  flow_.gates.set_down(port, true);
  update_ready(port, now);
}

/// Says whether a message that leaves the hold now is accepted.
bool Links::resume(PortId port, Cycle now) {
  IncomingSelector& selector = ends_[port].core.incoming_selector;
  if (selector.state() == State::kResuming) {
    selector.resume();
    record(port, Recovery::Action::kResend, now);
  }
  return selector.listening();
}

void Links::record(PortId port, Recovery::Action action, std::optional<Cycle> resumed) {
  recoveries_.push_back(
      {port, action, ends_[port].core.omb.fibers(), troubles_[port].detected, resumed});
}

}  // namespace star
