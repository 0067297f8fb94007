// The first node and the last pass a number to and fro. Both sleep, and their handlers do the work.
//
//   starvp-riscv-cc interrupts.cpp -o interrupts.elf
//   starvp run yaml/tree8.yaml --set rtl=router0 -- interrupts.elf [ROUNDS]

#include "endpoint.h"

namespace {

Endpoint endpoint;
std::uint64_t inbox;
std::uint64_t outbox;
std::uint64_t to_send;
std::uint64_t received;
unsigned peer;

void send_next() {
  if (to_send == 0) return;
  --to_send;
  outbox = inbox + 1;
  endpoint.put(peer, &outbox, sizeof(outbox));
}

}  // namespace

void star_on_nic() {
  star::nic::clear_interrupt();
  for (ptl_event_t event; endpoint.events.take(&event) != PTL_EQ_EMPTY;) {
    if (event.type != PTL_EVENT_PUT) star_exit(1);
    ++received;
    send_next();
  }
}

int main(int argc, char** argv) {
  const std::uint64_t rounds = to_send = number_or(argc, argv, 100);
  const unsigned last = star_nodes() - 1;
  const bool leads = star_node() == 0;
  if (rounds == 0 || (!leads && star_node() != last)) return 0;
  peer = leads ? last : 0;
  endpoint.open(&inbox, sizeof(inbox));
  star::nic::enable_interrupt();

  const std::uint64_t start = star_time_ns();
  if (leads) send_next();
  while (received < rounds) star_await_interrupt();
  if (leads) {
    star_printf("by interrupt: counted to %lu, %lu ns a round trip\n", inbox,
                (star_time_ns() - start) / rounds);
  }
  return 0;
}
