// Node 1 is careless enough to open its own instructions to puts, and node 0 aims one at them.
// The NIC has no path to task memory, so both hear of a failure, and the instructions stay.
//
//   starvp run yaml/tree8.yaml -n 2 -- intruder.elf

#include "endpoint.h"

namespace {

Endpoint endpoint;
const std::array<std::uint8_t, 4> kOtherCode = {0x1d, 0x45, 0x82, 0x80};  // li a0, 7; ret

[[gnu::noinline]] int answer() {
  volatile int value = 42;
  return value;
}

}  // namespace

int main() {
  if (star_node() > 1) return 0;
  endpoint.open(reinterpret_cast<void*>(answer), kOtherCode.size());
  if (star_node() == 0) endpoint.put(1, kOtherCode.data(), kOtherCode.size(), PTL_ACK_REQ);
  const bool refused = endpoint.poll().ni_fail_type == PTL_NI_SEGV;
  star_printf("node %u: the put %s, and the answer is %d\n", star_node(),
              refused ? "was refused" : "went through", answer());
  return refused ? 0 : 1;
}
