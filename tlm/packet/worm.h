#pragma once

#include <cstdint>

#include "star/message/package.h"
#include "star/packet/calendar.h"

namespace star {

class Shipper;
struct BusyChannel;

/// A worm of several packets has each output to itself, where those would have taken turns with
/// others'. This is where its shipper hears what that would have cost. It must last until then.
struct Sharing {
  Time done = 0;         ///< Its tail would have arrived no sooner than this, and its `flight`.
  bool crowded = false;  ///< Another worm has had to wait for it, or it for another.
};

/// Messages that cross a PacketFabric as one: a packet, or several that follow each other on one
/// channel and VC. Their contents stay with their shipper.
struct Worm : Appointment {
  Shipper* shipper = nullptr;
  Sharing* sharing = nullptr;  ///< Null for one packet.
  NodeId destination = 0;
  std::uint32_t messages = 0;
  std::uint8_t channel = 0;
  std::uint8_t vc = 0;
  Time head = 0;    ///< From when its first message can go on; at first, from when it can be sent.
  Time tail = 0;    ///< Likewise its last.
  Time flight = 0;  ///< Of the hops so far, with no waits.

  // The fabric's own
  std::uint32_t credits = 0;     ///< That it has yet to return.
  std::uint8_t next_vc = 0;      ///< On `wants`.
  bool refused = false;          ///< By its node, for now.
  BusyChannel* at = nullptr;     ///< In whose buffer it is; null at its source.
  BusyChannel* wants = nullptr;  ///< For whose credits it waits.
  Worm* behind = nullptr;
  Worm* next_waiting = nullptr;
};

/// Sends worms, and hears what becomes of them as soon as that is certain, which is ahead of time.
/// It must not call the fabric from these, but for stop() and set_open().
class Shipper {
 public:
  virtual ~Shipper() = default;

  /// It leaves its source from `start` to `end`.
  virtual void leaves(Worm& worm, Time start, Time end) = 0;

  /// An error that a link has missed inverts these bits of one message.
  virtual void spoil(Worm& worm, unsigned message, const Package& bits) = 0;

  /// After either of these the worm is the shipper's again. Its `head` and `tail` are the ends of
  /// the clocks in which those messages arrive. A wrong table may bring it to another `node`.
  virtual void arrives(Worm& worm, NodeId node) = 0;
  virtual void lose(Worm& worm) = 0;
};

}  // namespace star
