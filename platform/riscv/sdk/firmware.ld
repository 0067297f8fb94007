/* Instructions go to task memory. All else goes to data memory, constants too, so that the NIC can
   send them. The platform loads both, zeroes the rest, and starts the stack at the top. */
ENTRY(_start)

PHDRS {
  task PT_LOAD FLAGS(5);
  data PT_LOAD FLAGS(6);
}

SECTIONS {
  .text 0x20000000 : { *(.text.start) *(.text .text.*) } :task

  .rodata 0x40000000 : { *(.rodata .rodata.* .srodata .srodata.*) } :data
  .init_array : ALIGN(8) {
    star_first_constructor = .;
    KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
    star_end_of_constructors = .;
  }
  .data : { *(.data .data.* .sdata .sdata.*) }
  .bss : { *(.sbss .sbss.* .bss .bss.* COMMON) }
  _end = .;

  /DISCARD/ : { *(.eh_frame) }
}
