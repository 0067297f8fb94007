#pragma once

#include <cstdint>

#include "star/nic/event_ring.h"
#include "star/nic/handle_table.h"
#include "star/nic/host_link.h"

namespace star {

/// The event queues of one NI. Their rings are in host memory. A call that names no queue, or a
/// freed one, does nothing: such a queue loses every event, and is never full.
class EventQueues {
 public:
  struct Room {
    bool full = false;
    Time known = 0;  ///< When the NIC has heard from the host, if it had to ask.
  };

  EventQueues(unsigned ni_kind, const ptl_ni_limits_t& limits, HostLink& host)
      : limits_(limits), host_(host), queues_(HandleKind::kEq, ni_kind) {}

  Outcome allocate(const ArrayArguments& ring);
  Outcome free(ptl_handle_eq_t eq) { return valid_if(queues_.remove(eq)); }
  void clear() { queues_.clear(); }

  bool is_live(ptl_handle_eq_t eq) const { return queues_.find(eq) != nullptr; }
  bool is_none_or_live(ptl_handle_eq_t eq) const { return eq == PTL_EQ_NONE || is_live(eq); }

  void post(ptl_handle_eq_t eq, const ptl_event_t& event);

  /// From now on the queue holds EventRing::kReserve events beyond its count.
  void open_reserve(ptl_handle_eq_t eq);

  /// Sets slots aside for the events of a message in progress; a negative number gives them back.
  void promise(ptl_handle_eq_t eq, int events);

  /// Whether unread and promised events make up the queue's count.
  Room room(ptl_handle_eq_t eq);

 private:
  struct Queue {
    ArrayArguments ring;
    std::uint64_t written = 0;
    std::uint64_t read = 0;  ///< As last fetched from the host.
    std::uint64_t promised = 0;

    bool full() const { return written - read + promised >= EventRing::count_for(ring.count); }
  };

  const ptl_ni_limits_t& limits_;
  HostLink& host_;
  HandleTable<Queue> queues_;
};

}  // namespace star
