/* Start-up and the trap handler. The platform has set sp, and main's arguments in a0 and a1. */

#define INTEGERS ra, t0, t1, t2, t3, t4, t5, t6, a0, a1, a2, a3, a4, a5, a6, a7
#define FLOATS ft0, ft1, ft2, ft3, ft4, ft5, ft6, ft7, ft8, ft9, ft10, ft11, \
               fa0, fa1, fa2, fa3, fa4, fa5, fa6, fa7
#define FCSR 288
#define FRAME 304

/* Saves or restores the registers that a C function may change. */
.macro move_registers integer, float
  .set place, 0
  .irp register, INTEGERS
    \integer \register, place(sp)
    .set place, place + 8
  .endr
  .irp register, FLOATS
    \float \register, place(sp)
    .set place, place + 8
  .endr
.endm

.macro function name
  .balign 4
  .type \name, @function
\name:
.endm

  .section .text.start, "ax"
  .globl _start
function _start
  li t0, 1 << 13  /* mstatus.FS: turns floating point on. */
  csrs mstatus, t0
  la t0, star_trap
  csrw mtvec, t0
  tail star_start
  .size _start, . - _start

function star_trap
  addi sp, sp, -FRAME
  move_registers sd, fsd
  frcsr t0
  sd t0, FCSR(sp)
  csrr t0, mcause
  bgez t0, 1f
  andi t0, t0, 15
  li t1, 7
  la t2, star_on_timer
  beq t0, t1, 2f
  la t2, star_on_nic
  j 2f
1:
  la t2, unhandled
2:
  jalr t2
  ld t0, FCSR(sp)
  fscsr t0
  move_registers ld, fld
  addi sp, sp, FRAME
  mret
  .size star_trap, . - star_trap

/* The trap then comes again, with no handler, and the platform reports it. */
  .weak star_on_timer, star_on_nic
star_on_timer:
star_on_nic:
unhandled:
  csrw mtvec, zero
  ret
