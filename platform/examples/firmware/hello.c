/* Each node says who it is, and sleeps for a millisecond.
 *
 *   starvp-riscv-cc hello.c -o hello.elf && starvp run yaml/tree8.yaml -- hello.elf */

#include <star_firmware.h>

void star_on_timer(void) { star_set_alarm(UINT64_MAX); }

int main(void) {
  star_printf("node %u of %u is awake\n", star_node(), star_nodes());
  star_set_alarm(1000000);
  star_enable_interrupt(STAR_TIMER_INTERRUPT);
  star_await_interrupt();
  star_printf("node %u woke again at %lu ns\n", star_node(), star_time_ns());
  return 0;
}
