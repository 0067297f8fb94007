#include "platform/cosim/link_goals.h"

#include <algorithm>
#include <utility>

namespace star {

LinkGoals::LinkGoals(unsigned channels)
    : watches_(channels), only_in_bundle_(channels == 1 ? BinNames{"*"} : BinNames{}) {}

void LinkGoals::start_episode(const LinkEpisode& episode) {
  constexpr double kLongMetres = 30;
  for (Watch& watch : watches_) reset_in_.hit(std::exchange(watch, {}).state);
  link_ = episode.link;
  timing_ = LinkTiming(link_);
  clocks_to_check_ = 0;
  resets_.hit();
  episode_.hit((link_.medium == Medium::kFiber) + (link_.length_metres >= kLongMetres),
               episode.at_node);
}

void LinkGoals::stepped(unsigned channel, const Recovery& step) {
  if (channel >= watches_.size()) return;
  Watch& watch = watches_[channel];
  cause_.hit(step.cause);
  action_.hit(step.action);
  step_.hit(step.cause, step.action);
  step_on_.hit(link_.medium, step.action);
  if (watches_.size() > 1) {
    step_of_.hit(link_.is_control(channel) + (channel == link_.request_channel()), step.action);
  }
  if (step.cause == Recovery::Cause::kSilence) return;
  step_in_.hit(watch.state, step.cause);
  if (std::exchange(watch.marker_at_timeout, false) && step.cause == Recovery::Cause::kTimeout) {
    late_marker_.hit();
  }
  if (watch.rung.spare && !step.on_spare) went_home_.hit();
  watch.stepped = step.detected + static_cast<Cycle>(step.cause != Recovery::Cause::kTimeout);
}

void LinkGoals::dropped(unsigned channel) {
  if (channel < watches_.size()) watches_[channel].dropped = true;
}

void LinkGoals::decoded(unsigned channel, const Package& package, Cycle now) {
  if (channel >= watches_.size()) return;
  Watch& watch = watches_[channel];
  if (watch.state != State::kAwaiting || watch.rung.spare) return;
  if (now + 1 + timing_.hold != watch.stepped + timing_.replay_timeout()) return;
  const std::optional<LinkMessage> own = LinkMessage::unpack(package);
  watch.marker_at_timeout =
      own && own->kind == LinkMessage::Kind::kMarker && own->attempt == watch.attempt;
}

void LinkGoals::sample(unsigned channel, const LinkClock& clock, const ChannelCore& core,
                       Cycle now) {
  Watch& watch = watches_[channel];
  const LinkClock::Channel& seen = clock.channels[channel];
  if (clock.heard && clock.heard->channel == channel) {
    heard_.hit(clock.heard->kind == LinkMessage::Kind::kDown,
               (watch.state != State::kAccepting) + (watch.state == State::kDown));
  }
  if (clocks_to_check_ == 0) check_silence(watch, core.resend_queue);
  sample_sender(watch, seen, core.resend_queue);
  sample_receiver(watch, seen, now);
  wanting_report_ += static_cast<unsigned>(seen.wants_report);
}

void LinkGoals::sample_receiver(Watch& watch, const LinkClock::Channel& seen, Cycle now) {
  const IncomingSelector& selector = seen.selector;
  const State before = std::exchange(watch.state, selector.state());
  const bool dropped = std::exchange(watch.dropped, false);
  watch.rung = selector.rung();
  if (selector.er()) watch.attempt = selector.report(0).attempt;
  if (seen.accepted) {
    delivered_.hit();
    delivered_on_.hit(watch.rung.spare, watch.rung.extra_fibers);
    if (selector.expected() == 0) wrap_.hit();
  }
  if (before == watch.state) return;
  if (watch.state == State::kResuming) {
    marker_.hit(now + 1 == watch.stepped + timing_.replay_timeout(), watch.rung.spare);
  }
  if (watch.state == State::kAwaiting && watch.attempt == 0) attempt_wrap_.hit();
  if (watch.state == State::kDown) give_up_.hit(seen.granted.has_value(), dropped);
}

void LinkGoals::sample_sender(Watch& watch, const LinkClock::Channel& seen,
                              const ResendQueue& queue) {
  const bool backlog = queue.backlog() != 0;
  if (seen.dest_er && !watch.dest_er) {
    replays_.hit();
    replay_.hit(watch.backlog ? 2 : static_cast<int>(backlog), seen.selector.er());
  }
  watch.dest_er = seen.dest_er;
  watch.backlog = backlog;
  if (queue.size() == timing_.resend_depth()) full_.hit(link_.medium);
  if (!seen.heard) return;
  credit_.hit(std::min<unsigned>(seen.heard->vc, LinkPins::kVcs), seen.heard->empty);
  if (seen.heard->empty) settled_.hit();
}

void LinkGoals::check_silence(Watch& watch, const ResendQueue& queue) {
  if (watch.awaited) {
    const std::uint32_t progress = queue.oldest() - *watch.awaited;
    check_.hit((wrap_count(progress) == 0) + (progress == 0));
  }
  watch.awaited = queue.size() == 0 ? std::nullopt : std::optional(queue.oldest());
}

void LinkGoals::sample(const LinkClock::Physical& physical, bool spare) {
  status_.hit(physical.status);
  sent_on_.hit(spare, physical.sent.fibers - kLeastFibers);
}

void LinkGoals::end_clock() {
  if (wanting_report_ > 1) at_once_.hit(wanting_report_ > 2);
  wanting_report_ = 0;
  clocks_to_check_ = (clocks_to_check_ == 0 ? timing_.ack_timeout() : clocks_to_check_) - 1;
}

}  // namespace star
