#pragma once

#include <optional>
#include <vector>

#include "star/channel/channel_core.h"

#include "platform/cosim/goals.h"
#include "platform/cosim/link_episode.h"
#include "platform/cosim/link_wiring.h"

namespace star {

/// The functional coverage of one end of a link, as its model sees it. The RTL has the first
/// `channels`, and they count together.
class LinkGoals {
 public:
  explicit LinkGoals(unsigned channels);

  void start_episode(const LinkEpisode& episode);

  /// Within a clock: a step of the ladder, a package that leaves the hold and is not accepted, and
  /// a message that is decoded on a channel's own fibers.
  void stepped(unsigned channel, const Recovery& step);
  void dropped(unsigned channel);
  void decoded(unsigned channel, const Package& package, Cycle now);

  /// As clock `now` ends: for each channel, each physical channel, and then for the whole.
  void sample(unsigned channel, const LinkClock& clock, const ChannelCore& core, Cycle now);
  void sample(const LinkClock::Physical& physical, bool spare);
  void end_clock();

  Coverage coverage() const { return group_.coverage(); }

 private:
  using State = IncomingSelector::State;

  /// A channel as the clock began, and what has happened to it since.
  struct Watch {
    State state = State::kAccepting;
    Rung rung;
    bool dest_er = false;
    bool backlog = false;
    bool dropped = false;
    bool marker_at_timeout = false;  ///< One is in the hold, and will leave it then.
    std::uint8_t attempt = 0;
    Cycle stepped = 0;
    std::optional<std::uint32_t> awaited;  ///< At the last check for silence.
  };

  void sample_receiver(Watch& watch, const LinkClock::Channel& seen, Cycle now);
  void sample_sender(Watch& watch, const LinkClock::Channel& seen, const ResendQueue& queue);
  void check_silence(Watch& watch, const ResendQueue& queue);

  std::vector<Watch> watches_;
  LinkConfig link_;
  LinkTiming timing_{link_};
  unsigned wanting_report_ = 0;
  Cycle clocks_to_check_ = 0;

  const BinNames states_ = {"accepting", "awaiting", "resuming", "down"};
  const BinNames causes_{Recovery::kCauseNames.begin(), Recovery::kCauseNames.end()};
  const BinNames actions_{Recovery::kActionNames.begin(),
                          Recovery::kActionNames.begin() + Recovery::kStarActions};
  const BinNames media_ = {"fiber", "on_chip"};
  const BinNames places_ = {"own", "spare"};
  const BinNames modes_ = {"two_fibers", "three_fibers", "four_fibers"};
  const BinNames only_in_bundle_;  ///< A glob for all, or none.

  CoverGroup group_;
  CoverPoint& delivered_ = group_.add("delivered");
  CoverPoint& replays_ = group_.add("replays");
  CoverPoint& settled_ = group_.add("settled");
  CoverPoint& status_ = group_.add("", {{"clean", "corrected", "uncorrectable"}});
  CoverPoint& cause_ = group_.add("", {causes_});
  CoverPoint& action_ = group_.add("", {actions_});
  CoverPoint& went_home_ = group_.add("went_home");
  CoverPoint& resets_ = group_.add("resets");
  CoverPoint& episode_ =
      group_.add("link", {{"on_chip", "short_fiber", "long_fiber"}, {"at_router", "at_node"}});
  CoverPoint& reset_in_ = group_.add("reset_while", {states_});
  CoverPoint& step_ =
      group_.add("step", {causes_, actions_}, {"silence.[ras]*", "loss_of_signal.add_fiber"});
  CoverPoint& step_on_ = group_.add("step_on", {media_, actions_}, {"on_chip.add_fiber"});
  CoverPoint& step_in_ = group_.add(
      "step_while", {states_, causes_},
      {"down.*", "*.silence", "accepting.timeout", "resuming.timeout", "awaiting.error"});
  CoverPoint& marker_ = group_.add("marker", {{"in_time", "in_last_clock"}, places_});
  CoverPoint& late_marker_ = group_.add("marker.as_it_times_out");
  CoverPoint& delivered_on_ = group_.add("delivered_on", {places_, modes_});
  CoverPoint& sent_on_ = group_.add("sent_on", {places_, modes_});
  CoverPoint& replay_ = group_.add("replay", {{"of_nothing", "of_some", "during_replay"},
                                              {"receiver_well", "receiver_in_error"}});
  CoverPoint& heard_ =
      group_.add("heard", {{"source_error", "down"}, {"accepting", "recovering", "down"}});
  CoverPoint& give_up_ =
      group_.add("giving_up", {{"no_grant", "grant"}, {"no_arrival", "arrival"}});
  CoverPoint& check_ = group_.add("silence_check", {{"progress", "whole_wrap", "none"}});
  CoverPoint& full_ = group_.add("queue_full", {media_});
  CoverPoint& wrap_ = group_.add("number_wraps");
  CoverPoint& attempt_wrap_ = group_.add("attempt_wraps");
  CoverPoint& credit_ =
      group_.add("credit", {numbered("vc", LinkPins::kVcs, {"no_such_vc"}), {"plain", "settled"}},
                 {"no_such_vc.settled"});
  CoverPoint& step_of_ =
      group_.add("step_of", {{"data", "task", "request"}, actions_}, only_in_bundle_);
  CoverPoint& at_once_ = group_.add("reports_at_once", {{"two", "more"}}, only_in_bundle_);
};

}  // namespace star
