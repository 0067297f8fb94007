#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "star/channel/outgoing_selector.h"
#include "star/channel/resend_queue.h"
#include "star/fabric/stand_in.h"

#include "platform/rtl/rtl_fibers.h"

namespace star {

/// Keeps a run's statistics for one RTL end of a link, from its pins and from the frames on its
/// fibers. It drives nothing. Only what no hardware can know comes from the faults: that SECDED
/// missed an error.
class EndMonitor {
 public:
  /// Adds to `status`, which it shares with the far end.
  EndMonitor(Fabric& fabric, const Direction& outwards, const RtlFibers& outgoing,
             const RtlFibers& incoming, LinkStandIn::Status& status);

  /// Takes the pins of the clock after the one that follow() is to be given next.
  void sample(const LinkPins& pins);

  /// A bit for each lane whose channel was down before that.
  std::uint32_t was_down() const;

  /// Once both directions have carried the frames of the model's clock `now`. `granted` is by lane.
  void follow(Cycle now, std::uint32_t granted);

  /// The first clock in which no timer of the RTL runs on from a recovery.
  Cycle settled_from() const { return settled_from_; }

 private:
  /// A channel's status pins. They show the state at the end of the model's clock before.
  struct Seen {
    LinkMessage report;
    bool er = false;
    bool down = false;
    bool credit_valid = false;
  };
  struct Channel {
    PortId port = 0;
    PortId peer = 0;
    Seen before;
    Seen after;
    ResendQueue sent;  ///< Only its numbers matter.
    OutgoingSelector asked;
    std::optional<std::uint32_t> awaited;  ///< The oldest package at the last check for silence.
    std::optional<Rung> silent;            ///< The clock before found silence, on this rung.
    bool told_down = false;                ///< In the clock before.
    bool resuming = false;
    bool owns_spare = false;
    std::optional<std::size_t> step;  ///< The place of its last in the recoveries.
  };
  struct Physical {
    bool corrected = false;
    bool uncorrectable = false;
    unsigned dark = 0;    ///< A bit for each of the last clocks; the latest is bit 0.
    unsigned errors = 0;  ///< The same, for all that empties the hold.
  };

  void follow_sending(Cycle now, std::uint32_t granted);
  void follow_ladder(Cycle now, unsigned lane);
  void record_step(Cycle now, unsigned lane);
  void record_silence(Cycle now, const Channel& channel, Rung rung);
  void follow_release(unsigned physical);
  void follow_check(unsigned physical);
  void follow_ack(unsigned lane);
  unsigned source_of(unsigned lane) const;

  const LinkConfig link_;
  const LinkTiming timing_;
  const Links& model_;  ///< For its probe.
  const RtlFibers& outgoing_;
  const RtlFibers& incoming_;
  LinkStandIn::Status& status_;
  std::vector<unsigned> channel_lanes_;  ///< Those in use, as are the next.
  std::vector<unsigned> physical_lanes_;
  std::array<Channel, Lanes::kChannels> channels_;
  std::array<Physical, Lanes::kPhysicals> physicals_;
  Cycle settled_from_ = 0;
};

}  // namespace star
