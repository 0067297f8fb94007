#pragma once

#include <array>
#include <cstdint>

#include "star/nic/wire.h"
#include "star/support/recycled.h"

namespace star {

struct Train;
using TrainRef = Recycled<Train>;

/// One packet; or, at the packet level, several that follow each other within a message, and that
/// the NICs handle as one piece of work. They take the lanes in turn. The numbers are the first's,
/// the data is that of all, and there is no MessageHeader.
///
/// Whatever treats them differently, as a loss does, first breaks the train up with packet().
struct Train : Frame {
  static TrainRef make(NodeId destination);
  static TrainRef make(NodeId destination, const Frame& frame);

  /// Makes room for the data of so many packets, of which all but the last hold `each` bytes.
  void load(std::size_t bytes, unsigned count, unsigned each);

  /// For a train of several, over `lanes` lanes.
  TrainRef packet(unsigned number, unsigned lanes) const;

  /// A strand is the packets of one lane: numbers `strand`, `strand` + `lanes` and so on.
  unsigned strands(unsigned lanes) const { return std::min(packets, lanes); }
  unsigned packets_in(unsigned strand, unsigned lanes) const {
    return packets / lanes + static_cast<unsigned>(strand < packets % lanes);
  }
  unsigned lane_of(unsigned strand, unsigned lanes) const {
    return lane + strand < lanes ? lane + strand : lane + strand - lanes;
  }

  /// The STAR messages of one packet, and of all.
  unsigned messages_of(unsigned number) const {
    if (packets == 1) return packet_messages(header.has_value(), length);
    return packet_messages(false, std::min<std::size_t>(payload, length - number * payload));
  }
  unsigned messages() const {
    return packets == 1 ? messages_of(0)
                        : (packets - 1) * messages_of(0) + messages_of(packets - 1);
  }

  /// For the receiver that has written the data: a copy that comes later is refused unread.
  void unload();
  void recycle() { unload(); }

  NodeId destination = 0;
  unsigned packets = 1;
  std::size_t length = 0;  ///< Of the data.

  // Only of several
  unsigned payload = 0;
  std::array<std::uint16_t, kMaxDataChannels> sequences{};  ///< Of each strand's first.
  Time spread = 0;         ///< From when the first is ready to leave until the last is.
  Time first_arrived = 0;  ///< The train arrives with its last.
};

}  // namespace star
