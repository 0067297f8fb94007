/* The address map of a RISC-V node, for the platform and for firmware. */
#ifndef STAR_BOARD_H
#define STAR_BOARD_H

enum {
  STAR_DEVICES = 0x02000000,

  /* The timer's registers are where a CLINT has them, and count nanoseconds. */
  STAR_TIMER_COMPARE = 0x02004000,
  STAR_TIMER_NOW = 0x0200bff8,

  STAR_CONSOLE = 0x02010000, /* Prints the low byte of a write. */
  STAR_EXIT = 0x02010008,    /* A write stops the core, with this status. */
  STAR_NODES = 0x02010010,   /* How many nodes have a NIC. */

  STAR_NIC = 0x02011000, /* The page of registers that star/nic/command.h defines. */
  STAR_DEVICES_END = 0x02012000,

  /* firmware.ld has these two as well. */
  STAR_TASK_MEMORY = 0x20000000,
  STAR_DATA_MEMORY = 0x40000000,
};

/* As mcause gives them, and their bits in mie and mip. */
enum { STAR_TIMER_INTERRUPT = 7, STAR_NIC_INTERRUPT = 11 };

#endif
