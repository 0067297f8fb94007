#pragma once

#include <cstdint>

#include "star/nic/event_ring.h"
#include "star/nic/handle_table.h"
#include "star/nic/host_link.h"

namespace star {

/// The event queues of one NI. Their rings are in host memory.
class EventQueues {
 public:
  EventQueues(unsigned ni_kind, const ptl_ni_limits_t& limits, HostLink& host)
      : limits_(limits), host_(host), queues_(HandleKind::kEq, ni_kind) {}

  Outcome allocate(const ArrayArguments& ring) {
    if (ring.count == 0) return {PTL_ARG_INVALID};
    if (queues_.full(limits_.max_eqs)) return {PTL_NO_SPACE};
    return {PTL_OK, queues_.add(std::make_shared<Queue>(Queue{ring, {0}}))};
  }

  Outcome free(ptl_handle_eq_t eq) { return valid_if(queues_.remove(eq)); }
  void clear() { queues_.clear(); }

  bool is_live(ptl_handle_eq_t eq) const { return queues_.find(eq) != nullptr; }
  bool is_none_or_live(ptl_handle_eq_t eq) const { return eq == PTL_EQ_NONE || is_live(eq); }

  /// An event for no queue, or for a freed one, vanishes.
  void post(ptl_handle_eq_t eq, const ptl_event_t& event) {
    const std::shared_ptr<Queue> queue = queues_.find(eq);
    if (!queue) return;
    const std::uint64_t slot = queue->head.written++ % queue->ring.count;
    const Address head = queue->ring.address;
    host_.notify(std::pair(head + sizeof(EventRing) + slot * sizeof(event), event),
                 std::pair(head, queue->head));
  }

 private:
  struct Queue {
    ArrayArguments ring;
    EventRing head;
  };

  const ptl_ni_limits_t& limits_;
  HostLink& host_;
  HandleTable<Queue> queues_;
};

}  // namespace star
