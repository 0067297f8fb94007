#include "star/nic/event_queues.h"

#include <cstddef>
#include <memory>
#include <utility>

namespace star {

Outcome EventQueues::allocate(const ArrayArguments& ring) {
  if (ring.count < EventRing::slots_for(1)) return {PTL_ARG_INVALID};
  if (queues_.full(limits_.max_eqs)) return {PTL_NO_SPACE};
  return {PTL_OK, queues_.add(std::make_shared<Queue>(Queue{ring}))};
}

void EventQueues::post(ptl_handle_eq_t eq, const ptl_event_t& event) {
  const std::shared_ptr<Queue>& queue = queues_.find(eq);
  if (!queue) return;
  if (NicProbe* probe = host_.probe()) probe->posted(eq, event);
  const std::uint64_t slot = queue->written++ % queue->ring.count;
  const Address head = queue->ring.address;
  host_.notify(std::pair(head + EventRing::bytes_for(slot), event),
               std::pair(head + offsetof(EventRing, written), queue->written));
}

void EventQueues::open_reserve(ptl_handle_eq_t eq) {
  const std::shared_ptr<Queue>& queue = queues_.find(eq);
  if (!queue) return;
  host_.notify(std::pair(queue->ring.address + offsetof(EventRing, reserved), EventRing::kReserve));
}

void EventQueues::promise(ptl_handle_eq_t eq, int events) {
  if (const std::shared_ptr<Queue>& queue = queues_.find(eq)) queue->promised += events;
}

EventQueues::Room EventQueues::room(ptl_handle_eq_t eq) {
  const std::shared_ptr<Queue>& queue = queues_.find(eq);
  if (!queue || !queue->full()) return {};
  // The host only ever reads on, so the NIC need not ask until the queue seems full.
  std::uint64_t read = 0;
  const auto fetch =
      host_.read(queue->ring.address + offsetof(EventRing, read), &read, sizeof(read));
  if (fetch.ok && read <= queue->written) queue->read = read;
  return {queue->full(), fetch.done};
}

}  // namespace star
