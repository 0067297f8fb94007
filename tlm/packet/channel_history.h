#pragma once

#include <vector>

#include "star/channel/incoming_selector.h"
#include "star/channel/serial.h"

namespace star {

/// The time for which a worm has a channel.
struct Crossing {
  Time asked;  ///< When it would start, but for those before it.
  Time start;
  Time end;
  bool lost = false;  ///< The channel has gone down by `end`.
};

/// One direction of a channel that has had an error which it could not correct.
/// The clocks of its outages and misses are those in which messages are granted.
struct ChannelHistory {
  /// What was sent at `from` goes again at `until`, which is kNever until that is known.
  struct Outage {
    Cycle from;
    Cycle until;
    Time resent = 0;  ///< Of the time before the sender heard of the error, how much was used.
  };
  /// An error that the receiver took for none, or for another.
  struct Miss {
    Cycle at;
    Package bits;
  };

  IncomingSelector selector;
  std::uint8_t attempt = 0;
  SerialMode wanted_mode;
  Rung sent_rung;  ///< The sender follows the receiver after a while, with the mode too.
  SerialMode sent_mode;
  double slowdown = 1;    ///< Of that mode.
  Cycle replayed = 0;     ///< When the latest marker entered the fibers.
  Cycle window_ends = 0;  ///< The first clock in which an error is a lone one.
  std::size_t step = 0;   ///< The latest one's place among the recoveries.
  Cycle down_from = kNever;
  std::vector<Outage> outages;  ///< In order, as are `misses`.
  std::vector<Miss> misses;
};

}  // namespace star
