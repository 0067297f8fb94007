#pragma once

#include <cstdint>
#include <vector>

#include "star/channel/ladder.h"

namespace star {

/// The receiving side of many channel cores: the EDC pipes with their hold, and what the incoming
/// selectors make of messages and link words. What nothing has hit needs only admit().
class Receivers {
 public:
  using Transfer = LinkState::Transfer;

  Receivers(LinkState& state, Transmitters& transmitters, Ladder& ladder);

  /// Says whether a package that leaves the hold now is accepted.
  template <bool kProbed = true>
  bool admit(PortId port, const Package& package, Cycle now) {
    IncomingSelector& selector = state_.ends[port].core.incoming_selector;
    const bool accepted = !STAR_UNLIKELY(selector.state() != IncomingSelector::State::kAccepting) ||
                          ladder_.resume(port, now);
    if (kProbed && STAR_UNLIKELY(state_.probe))
      state_.probe->released(port, package, accepted, now);
    if (STAR_UNLIKELY(!accepted)) return false;
    selector.count_package();
    state_.note_change<kProbed>(port, now);
    state_.flow.reporter.want_word(port);
    return true;
  }

  /// Comes before this clock's grants, which the hardware cannot know of when it checks a word.
  void start_clock(Cycle now) {
    if (STAR_UNLIKELY(state_.cables.next_word() <= now)) check_words(now);
  }

  bool has_arrivals(Cycle now) const {
    return !heard_.empty() || std::min(held_.next_due(), state_.cables.next_message()) <= now;
  }

  /// Calls `arrive(transfer)` for each package that is to leave the hold in this clock, and
  /// `hear(port, credit)`.
  template <typename Arrive, typename Hear>
  void foresee(Cycle now, Arrive& arrive, Hear& hear) const {
    held_.peek(now, [&](const Held& held) {
      const PortId port = ladder_.user_of(held.physical);
      if (!state_.map.is_spare(port) && survived(held, now) &&
          state_.flow.layout.valid.set_in(held.package.context)) {
        arrive(Transfer{held.package, port});
      }
    });
    for (const auto& [word, port] : heard_) hear(port, word.credit);
  }

  /// Gives the packages that are accepted.
  const std::vector<Transfer>& take_arrivals(Cycle now);

  Cycle next_due() const {
    return std::min({held_.next_due(), state_.cables.next_message(), state_.cables.next_word()});
  }

 private:
  struct Held {
    Package package;
    PortId physical;
    bool spoiled;  ///< By an error that SECDED missed. The hardware does not know.
  };
  struct Heard {
    LinkWord word;
    PortId port;
  };

  bool survived(const Held& held, Cycle now) const {
    return state_.edc_pipes[held.physical].survived_hold(now - 1 -
                                                         state_.timing(held.physical).hold);
  }

  void check_words(Cycle now);
  bool all_arrived(PortId port, const LinkWord& word) const;
  void check(const PortSlot& arrival, Cycle now);
  void release(const Held& held, Cycle now);
  void follow(PortId port, const std::optional<LinkMessage>& message, Cycle now);
  void obey(PortId physical, const LinkMessage& report, Cycle now);

  LinkState& state_;
  Transmitters& transmitters_;
  Ladder& ladder_;
  DelayLines<Held> held_{state_.kinds.size()};
  std::vector<Heard> heard_;
  std::vector<Transfer> accepted_;
};

}  // namespace star
