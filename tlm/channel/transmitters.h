#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "star/channel/fiber.h"
#include "star/channel/link_state.h"
#include "star/support/timer_wheel.h"
#include "star/support/work_list.h"

namespace star {

/// The sending side of many channel cores, for all that is not a new package on a clean link:
/// backlogs, the link's own messages, and what is hit or crosses a cut.
class Transmitters {
 public:
  explicit Transmitters(LinkState& state);

  /// Before the first clock, and before set_fiber(), unless all goes the way of the unharmed.
  void expect_trouble();

  /// Makes the direction that leaves a physical channel subject to faults.
  void set_fiber(PortId physical, Fiber fiber);
  std::optional<Fiber> take_fiber(PortId physical);
  void calm_fibers();

  /// For a port that leaves nothing out.
  const Passage& watch_fibers(PortId physical) { return passages_[physical]; }

  void start_clock(Cycle now) {
    timers_.fire(now, [this](PortId physical) { restless_.add(spares_.swap(physical)); });
  }

  /// Whether this clock's message is left to transmit().
  bool restless(PortId port) const { return restless_.contains(port); }
  void wake(PortId port) { restless_.add(port); }

  bool busy() const { return !restless_.empty() || !reporting_.empty(); }
  Cycle next_due() const { return timers_.next_due(); }

  void transmit(Cycle now);

  /// Tells the probe of the package that is to go out next.
  void show_next(PortId port, Cycle now) const;

  /// Sends a link word that may be hit, or that repeats what the peer may have missed.
  /// Says whether the next clock's word must be sent too.
  bool send_careful_word(PortId port, Cycle now);

  /// Steers only which link words are left out: the hardware does not know of an unseen error.
  void doubt(PortId port);

  /// Has the control channels tell the far end what this port's incoming selector wants.
  void request_report(PortId port, Cycle now);

  void replay(PortId port, const LinkMessage& request, Cycle now);
  void give_up(PortId port, Cycle now);

 private:
  struct Outlet {
    PortId physical = 0;
    unsigned extra_fibers = 0;
  };
  struct Sender {
    Cycle moved_at = kNever;  ///< The link word of that clock still goes out through `left`.
    Outlet left;
    Serializer serializer;
    SerialMode mode;
    Cycle repeats_until = 0;        ///< The peer may not hear the link words before this clock.
    std::uint16_t unheard_vcs = 0;  ///< It may not have the latest report on these.
    std::uint16_t last_ack = 0;
    bool owes_idle = false;  ///< It needs to see an idle message.
    bool in_doubt = false;   ///< An error went unseen, so repeated reports may mend credits.
  };
  struct Faulty {
    Fiber fiber;
    Cycle armed = kNever;
    Damage::Word word_damage{};  ///< Kept from the message for the link word beside it.
    bool dark = false;
  };
  struct Bundle {
    std::uint32_t to_report = 0;  ///< A bit for each channel.
    LinkMessage report;
    Cycle reported_at = kNever;
  };

  void wake_control(std::uint32_t bundle);
  bool pick_report(std::uint32_t id, Cycle now);
  bool transmit_one(PortId port, Cycle now);
  OutgoingSelector::Source pace(PortId port, OutgoingSelector::Source source, Cycle now);
  Package take_package(PortId port, OutgoingSelector::Source source);
  Outlet outlet(PortId port) const;
  Transmission describe_next(PortId port) const;
  bool in_use(PortId port) const;
  bool carries_reports(PortId port) const;
  bool guards_report(PortId port, Cycle now) const;
  const Damage& expose(PortId physical, std::optional<unsigned> extra_fibers, SerialMode mode,
                       Cycle now);
  void arm(PortId physical);
  Passage* passage(PortId physical);
  void repeat_words(PortId port, Cycle until);

  LinkState& state_;
  SpareUse spares_;
  std::vector<Sender> senders_;
  std::vector<std::unique_ptr<Faulty>> fibers_;  ///< By physical channel; null if flawless.
  std::map<PortId, Passage> passages_;           ///< The latest, on those that are watched.
  std::vector<Bundle> bundles_;
  WorkList restless_;   ///< Ports whose next message needs transmit_one().
  WorkList reporting_;  ///< Bundles with a report to send.
  TimerWheel timers_;   ///< By physical channel.
  Damage damage_;       ///< What expose() gave last.
};

}  // namespace star
