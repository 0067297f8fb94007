#include <cstdint>

#include "platform/host/driver/waiting.h"

using star::Driver;
using star::make_command;
using star::Opcode;
using star::portals_call;
using star::Wait;

namespace {

int poll(const char* name, const ptl_handle_eq_t* eqs, unsigned size,
         std::optional<ptl_time_t> timeout, ptl_event_t* event, unsigned* which) {
  return portals_call(name, [&](Driver& driver) -> int {
    if (event == nullptr) return PTL_ARG_INVALID;
    const auto look = [&]() -> int {
      // Starts after the queue that was served last, so that a busy one starves no other.
      for (unsigned tried = 1; tried <= size; ++tried) {
        const unsigned index = (driver.last_queue_served + tried) % size;
        const int status = driver.queues.at(eqs[index]).take(event);
        if (status == PTL_EQ_EMPTY) continue;
        if (size > 1) driver.last_queue_served = index;
        if (which != nullptr) *which = index;
        return status;
      }
      return PTL_EQ_EMPTY;
    };
    const auto watches = [&] {
      const Driver::EventQueue& first = driver.queues.at(eqs[0]);
      return Wait::Watches{{{star::address_of(&first.ring->written), first.read + 1}}};
    };
    return star::look_until(driver, driver.queues, {Wait::Reason::kEvent, eqs, size, timeout},
                            PTL_EQ_EMPTY, look, watches);
  });
}

}  // namespace

int PtlEQAlloc(ptl_handle_ni_t ni, ptl_size_t count, ptl_handle_eq_t* eq) {
  constexpr ptl_size_t kMostEvents = 1U << 30;  // More than any host has room for.
  return portals_call(__func__, [&](Driver& driver) -> int {
    if (!driver.is_open(ni)) return PTL_ARG_INVALID;
    const ptl_size_t slots =
        star::EventRing::slots_for(std::clamp<ptl_size_t>(count, 1, kMostEvents));
    void* ring = Driver::allocate(star::EventRing::bytes_for(slots));
    const int status = driver.lend(Opcode::kEqAlloc, ni, ring, slots, eq);
    if (status == PTL_OK) driver.queues[*eq] = {static_cast<star::EventRing*>(ring), slots};
    return status;
  });
}

int PtlEQFree(ptl_handle_eq_t eq) {
  return portals_call(__func__, [&](Driver& driver) {
    const int status = driver.ask(make_command(Opcode::kEqFree, eq));
    if (status == PTL_OK) driver.release(eq, driver.queues.extract(eq).mapped().ring);
    return status;
  });
}

int PtlEQGet(ptl_handle_eq_t eq, ptl_event_t* event) {
  return poll(__func__, &eq, 1, std::nullopt, event, nullptr);
}

int PtlEQWait(ptl_handle_eq_t eq, ptl_event_t* event) {
  return poll(__func__, &eq, 1, PTL_TIME_FOREVER, event, nullptr);
}

int PtlEQPoll(const ptl_handle_eq_t* eqs, unsigned size, ptl_time_t timeout, ptl_event_t* event,
              unsigned* which) {
  return poll(__func__, eqs, size, timeout, event, which);
}
