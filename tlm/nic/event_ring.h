#pragma once

// An event queue in host memory, as the NIC writes it and a driver reads it.

#include <cstddef>
#include <cstdint>

#include "star/nic/command.h"

namespace star {

/// The head of a ring, which its slots follow; it starts as zeros. Event n, counting from 0, is in
/// slot n mod the number of slots. The NIC overwrites events that were not read in time.
struct EventRing {
  std::uint64_t written;   ///< By the NIC.
  std::uint64_t reserved;  ///< By the NIC: slots beyond the queue's count that hold events too.
  std::uint64_t read;      ///< By the host, so that flow control can tell when the queue is full.

  /// For flow control: a PT_DISABLED event of every portal, and the AUTO_UNLINK and AUTO_FREE of
  /// the message that filled the queue.
  static constexpr ptl_size_t kReserve = kMaxPtIndex + 1 + 2;

  /// One more slot is spare, since the NIC fills a slot before it counts it.
  static constexpr ptl_size_t slots_for(ptl_size_t count) { return count + kReserve + 1; }
  static constexpr ptl_size_t count_for(ptl_size_t slots) { return slots - slots_for(0); }
  static constexpr std::size_t bytes_for(ptl_size_t slots) {
    return sizeof(EventRing) + slots * sizeof(ptl_event_t);
  }
};

/// The host's side of a ring.
struct EventReader {
  EventRing* ring;
  ptl_size_t slots;
  std::uint64_t read = 0;

  /// Gives PTL_OK or PTL_EQ_DROPPED with an event, or PTL_EQ_EMPTY.
  int take(ptl_event_t* event) {
    const std::uint64_t unread = ring->written - read;
    if (unread == 0) return PTL_EQ_EMPTY;
    const std::uint64_t capacity = EventRing::count_for(slots) + ring->reserved;
    if (unread > capacity) read += unread - capacity;
    *event = reinterpret_cast<const ptl_event_t*>(ring + 1)[read++ % slots];
    ring->read = read;
    return unread > capacity ? PTL_EQ_DROPPED : PTL_OK;
  }
};

}  // namespace star
