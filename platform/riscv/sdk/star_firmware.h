/* What firmware in C or C++ has in place of a C library. Compile it with starvp-riscv-cc. */
#ifndef STAR_FIRMWARE_H
#define STAR_FIRMWARE_H

/* NOLINTBEGIN(modernize-*, performance-no-int-to-ptr): this is C, for a bare machine. */

#include <stddef.h>
#include <stdint.h>

#include "star_board.h"

#ifdef __cplusplus
extern "C" {
#endif

#define STAR_REGISTER(address) (*(volatile uint64_t*)(uintptr_t)(address))

/* Knows %s, %c, %d, %u, %x, %p and %%, and l, ll or z before a number. */
void star_printf(const char* format, ...) __attribute__((format(printf, 1, 2)));

/* Firmware that enables an interrupt defines its handler, which must clear the cause. */
void star_on_timer(void);
void star_on_nic(void);

/* As a return from main. Any status but zero fails the run. */
static inline __attribute__((noreturn, always_inline)) void star_exit(int status) {
  STAR_REGISTER(STAR_EXIT) = status;
  __builtin_unreachable();
}

static inline unsigned star_node(void) {
  uint64_t hart = 0;
  __asm__("csrr %0, mhartid" : "=r"(hart));
  return hart;
}

static inline unsigned star_nodes(void) { return STAR_REGISTER(STAR_NODES); }
static inline uint64_t star_time_ns(void) { return STAR_REGISTER(STAR_TIMER_NOW); }

/* The timer's interrupt is pending from that time on. UINT64_MAX is never. */
static inline void star_set_alarm(uint64_t ns) { STAR_REGISTER(STAR_TIMER_COMPARE) = ns; }

/* Orders accesses to memory and to devices. A loop that polls memory needs one in each round. */
static inline void star_fence(void) { __asm__ volatile("fence" ::: "memory"); }

/* `interrupt` is STAR_TIMER_INTERRUPT or STAR_NIC_INTERRUPT. */
static inline void star_enable_interrupt(unsigned interrupt) {
  __asm__ volatile("csrs mie, %0" ::"r"((uint64_t)1 << interrupt) : "memory");
}

/* Whether handlers may run at any time. At the start they run only in star_await_interrupt(). */
static inline void star_allow_handlers(int allowed) {
  if (allowed) {
    __asm__ volatile("csrsi mstatus, 8" ::: "memory");
  } else {
    __asm__ volatile("csrci mstatus, 8" ::: "memory");
  }
}

/* Sleeps until an enabled interrupt is pending, lets its handler run, and holds handlers back
 * again. So `while (!done) star_await_interrupt();` misses none. */
static inline void star_await_interrupt(void) {
  __asm__ volatile("wfi" ::: "memory");
  star_allow_handlers(1);
  star_allow_handlers(0);
}

#ifdef __cplusplus
}
#endif

/* NOLINTEND(modernize-*, performance-no-int-to-ptr) */

#endif
