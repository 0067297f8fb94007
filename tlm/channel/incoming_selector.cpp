#include "star/channel/incoming_selector.h"

namespace star {

Recovery::Action IncomingSelector::raise_er(const Situation& situation) {
  using Action = Recovery::Action;
  const bool failed = state_ != State::kAccepting;
  const bool climb = failed || situation.recent || situation.dark;
  Action action = Action::kResend;
  if (climb && !situation.dark && situation.fall_back) {
    action = *situation.fall_back;
  } else if (climb && !situation.dark && rung_.extra_fibers < situation.most_extra_fibers) {
    action = Action::kAddFiber;
    ++rung_.extra_fibers;
  } else if (climb && situation.can_move && !owns_spare_) {
    action = Action::kSpare;
    move(0);
  } else if (fruitless_replays_ == kMaxReplays) {
    go_down();
    return Action::kDown;
  } else if ((failed || situation.dark) && situation.can_move) {
    // The channel may have been left for a fault that has passed, and the spare be the worse.
    move(situation.most_extra_fibers);
  }
  fruitless_replays_ = action == Action::kResend ? fruitless_replays_ + 1 : 1;
  if (situation.dark) trusts_from_ = kNever;
  state_ = State::kAwaiting;
  ++attempt_;
  return action;
}

/// Until the marker shows that the sender has moved too, link words here are not this channel's.
void IncomingSelector::move(unsigned extra_fibers) {
  rung_ = {static_cast<std::uint8_t>(extra_fibers), !rung_.spare};
  owns_spare_ = true;
  trusts_from_ = kNever;
}

void IncomingSelector::go_down() {
  state_ = State::kDown;
  trusts_from_ = kNever;
}

void IncomingSelector::see_marker(const LinkMessage& marker, Cycle now) {
  if (!er() || marker.attempt != attempt_) return;
  state_ = State::kResuming;
  align(marker.sequence);
  if (trusts_from_ == kNever) trusts_from_ = now + kWordsToTrust + 1;
}

void IncomingSelector::resume() {
  state_ = State::kAccepting;
  fruitless_replays_ = 0;
}

LinkMessage IncomingSelector::report(unsigned channel) const {
  return {down() ? LinkMessage::Kind::kDown : LinkMessage::Kind::kSourceError,
          static_cast<std::uint8_t>(channel), attempt_, expected(), rung_};
}

}  // namespace star
