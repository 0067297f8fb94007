// The first node and the last pass a number to and fro, and each polls its event queue for it.
//
//   starvp-riscv-cc polling.cpp -o polling.elf
//   starvp run yaml/tree8.yaml -- polling.elf [ROUNDS]

#include "endpoint.h"

namespace {

Endpoint endpoint;
std::uint64_t inbox;
std::uint64_t outbox;

}  // namespace

int main(int argc, char** argv) {
  const std::uint64_t rounds = number_or(argc, argv, 100);
  const unsigned last = star_nodes() - 1;
  const bool leads = star_node() == 0;
  if (rounds == 0 || (!leads && star_node() != last)) return 0;
  const unsigned peer = leads ? last : 0;
  endpoint.open(&inbox, sizeof(inbox));

  const std::uint64_t start = star_time_ns();
  for (std::uint64_t round = 0; round < rounds; ++round) {
    if (!leads && endpoint.poll().type != PTL_EVENT_PUT) return 1;
    outbox = inbox + 1;
    endpoint.put(peer, &outbox, sizeof(outbox));
    if (leads && endpoint.poll().type != PTL_EVENT_PUT) return 1;
  }
  if (leads) {
    star_printf("by polling: counted to %lu, %lu ns a round trip\n", inbox,
                (star_time_ns() - start) / rounds);
  }
  return 0;
}
