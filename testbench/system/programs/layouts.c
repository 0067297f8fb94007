/* Iovecs, strided layouts, and memory that is not there. */
#include <sys/mman.h>

#include "check.h"

CASE(iovecs_act_as_one_range_at_both_ends) {
  const ptl_iovec_t from[] = {{local + 1000, 30}, {NULL, 0}, {local, 900}};
  const ptl_iovec_t into[] = {{window + 2000, 10}, {window, 2000}};
  open_ni(NULL);
  ptl_me_t me = entry(0, PTL_ME_OP_PUT | PTL_IOVEC);
  me.start = (void*)into;
  me.length = 2;
  append(me, PTL_PRIORITY_LIST, 0);
  barrier();
  /* The first rides in its command, and the second takes two packets. */
  for (ptl_size_t length = 40; length <= 910; length += 870) {
    if (rank == 0) {
      md = bind_md((void*)from, 3, PTL_IOVEC | PTL_MD_EVENT_SEND_DISABLE);
      EXPECT(PtlPut(md, 21, 910, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0), PTL_ARG_INVALID);
      OK(PtlPut(md, 20, length, PTL_NO_ACK_REQ, to(1), kPt, 0, 4, NULL, 0));
    } else {
      EXPECT(next_event(PTL_EVENT_PUT).start == window + 2004, 1);
      expect_pattern(window + 2004, 0, 1020, 6);
      expect_pattern(window, 0, 1026, 4);
      expect_pattern(window + 4, 0, 0, length - 10);
      EXPECT(window[length - 6], 0);
    }
    barrier();
  }
}

CASE(a_strided_get_turns_a_column_into_a_row_backwards) {
  ptl_strided_t column = {local + 5, 3, 64};
  ptl_strided_t backwards = {window + 63 * 3, 3, -3};
  open_ni(NULL);
  ptl_me_t me = entry(0, PTL_ME_OP_GET | PTL_STRIDED);
  me.start = &column;
  me.length = 64;
  append(me, PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 1) return;
  OK(PtlGet(bind_md(&backwards, 64, PTL_STRIDED), 0, 192, to(1), kPt, 0, 0, NULL));
  EXPECT(next_event(PTL_EVENT_REPLY).mlength, 192);
  for (size_t row = 0; row < 64; ++row) expect_pattern(window + (63 - row) * 3, 1, 5 + 64 * row, 3);
}

CASE(a_layout_that_cannot_be_read_or_is_too_long_is_refused) {
  const ptl_ni_limits_t limits = {.max_iovecs = 2};
  const ptl_iovec_t three[3] = {{local, 1}, {local, 1}, {local, 1}};
  const ptl_iovec_t endless[2] = {{local, PTL_SIZE_MAX}, {local, 2}};
  const ptl_md_t bad[] = {{(void*)three, 3, PTL_IOVEC, PTL_EQ_NONE, PTL_CT_NONE},
                          {(void*)endless, 2, PTL_IOVEC, PTL_EQ_NONE, PTL_CT_NONE},
                          {NULL, 1, PTL_IOVEC, PTL_EQ_NONE, PTL_CT_NONE},
                          {(void*)three, 1, PTL_IOVEC | PTL_STRIDED, PTL_EQ_NONE, PTL_CT_NONE}};
  open_ni(&limits);
  for (size_t i = 0; i < sizeof(bad) / sizeof(bad[0]); ++i) {
    ptl_handle_any_t handle = PTL_INVALID_HANDLE;
    ptl_me_t me = entry(0, bad[i].options);
    me.start = bad[i].start;
    me.length = bad[i].length;
    EXPECT(PtlMDBind(ni, &bad[i], &handle), PTL_ARG_INVALID);
    EXPECT(PtlMEAppend(ni, kPt, &me, PTL_PRIORITY_LIST, NULL, &handle), PTL_ARG_INVALID);
  }
}

CASE(a_short_put_from_a_bad_address_fails_and_kills_nobody) {
  void* closed = mmap(NULL, kBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  open_ni(NULL);
  if (rank == 1) return;
  OK(PtlPut(bind_md(closed, kBytes, 0), 0, 8, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
  EXPECT(next_event(PTL_EVENT_SEND).ni_fail_type, PTL_NI_SEGV);
}
