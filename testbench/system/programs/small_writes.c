/* Small writes that the driver makes for the NIC must look like any other DMA. */

#include <sys/mman.h>

#include "check.h"

enum { kPage = 4096, kOptions = PTL_ME_OP_PUT | PTL_ME_OP_GET | PTL_ME_EVENT_COMM_DISABLE };

static void expose(void* start, ptl_match_bits_t bits) {
  ptl_me_t me = entry(bits, kOptions);
  me.start = start;
  append(me, PTL_PRIORITY_LIST, 0);
}

static void put(ptl_size_t from, ptl_size_t length, ptl_size_t offset) {
  OK(PtlPut(md, from, length, PTL_NO_ACK_REQ, to(1), kPt, 0, offset, NULL, 0));
}

/* Rank 1 sleeps through it all. */
CASE(small_writes_keep_their_order_with_other_dma) {
  static unsigned char fetched[8];
  open_ni(NULL);
  expose(window, 0);
  const ptl_handle_md_t sink = bind_md(fetched, sizeof(fetched), 0);
  barrier();
  if (rank == 1) {
    usleep(1000);
    expect_pattern(window, 0, 1000, 8);
    expect_pattern(window + 8, 0, 8, 1016);
    expect_pattern(window + 2000, 0, 0, 200);
    return;
  }
  put(500, 8, 16);
  put(0, 1024, 0);
  for (int i = 0; i < 200; ++i) put(i, 1, 2000 + i);
  put(1000, 8, 0);
  OK(PtlGet(sink, 0, sizeof(fetched), to(1), kPt, 0, 0, NULL));
  next_event(PTL_EVENT_REPLY);
  expect_pattern(fetched, 0, 1000, 8);
}

/* Rank 1 waits in the driver while each put arrives. */
static void expect_put(ptl_match_bits_t bits, ptl_ni_fail_t outcome) {
  barrier();
  if (rank == 0) EXPECT(put_and_wait(8, bits, 0).ni_fail_type, outcome);
  if (rank == 1) usleep(1000);
}

CASE(a_small_write_to_a_page_that_has_gone_is_a_bad_address) {
  static _Alignas(kPage) unsigned char variable[kPage];
  open_ni(NULL);
  void* mapped = mmap(NULL, kPage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  unsigned char* heap = sbrk(4 * kPage);
  expose(variable, 0);
  expose(mapped, 1);
  expose(heap + 2 * kPage, 2);
  for (int bits = 0; bits < 3; ++bits) expect_put(bits, PTL_NI_OK);
  if (rank == 1) expect_pattern(heap + 2 * kPage, 0, 0, 8);
  OK(munmap(mapped, kPage));
  expect_put(1, PTL_NI_SEGV);
  OK(brk(heap));
  expect_put(2, PTL_NI_SEGV);
  OK(mprotect(variable, kPage, PROT_READ));
  expect_put(0, PTL_NI_SEGV);
}
