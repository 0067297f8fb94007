/* The priority, overflow and unexpected lists. Rank 0 sends, and rank 1 receives. */

#include "check.h"

static void expect_status(ptl_sr_index_t index, int expected) {
  ptl_sr_value_t value = -1;
  OK(PtlNIStatus(ni, index, &value));
  EXPECT(value, expected);
}

static void expect_tagged(ptl_event_kind_t type, uintptr_t tag) {
  EXPECT(next_event(type).user_ptr, tag);
}

static void search(ptl_me_t me, ptl_search_op_t op) { OK(PtlMESearch(ni, kPt, &me, op, NULL)); }

/* Leaves `count` headers with match bits 1, 2, 1, 2... and 100 bytes each in an overflow entry. */
static ptl_handle_me_t leave_unexpected(int count, ptl_size_t min_free) {
  ptl_me_t me = entry(0, PTL_ME_OP_PUT | PTL_ME_MANAGE_LOCAL | PTL_ME_EVENT_COMM_DISABLE);
  me.ignore_bits = ~(ptl_match_bits_t)0;
  me.min_free = min_free;
  const ptl_handle_me_t handle = append(me, PTL_OVERFLOW_LIST, 99);
  barrier();
  for (int i = 0; rank == 0 && i < count; ++i) {
    const ptl_event_t ack = put_and_wait(100, 1 + i % 2, 7);
    EXPECT(ack.ptl_list, PTL_OVERFLOW_LIST);
    EXPECT(ack.remote_offset, 100 * i);
  }
  barrier();
  return handle;
}

CASE(the_first_entry_that_matches_wins) {
  open_ni(NULL);
  ptl_me_t me = entry(0x12, PTL_ME_OP_PUT);
  append(me, PTL_OVERFLOW_LIST, 5);
  me.match_id.rank = 1;
  append(me, PTL_PRIORITY_LIST, 1);
  me = entry(0x12, PTL_ME_OP_PUT | PTL_ME_NO_TRUNCATE);
  me.length = 10;
  append(me, PTL_PRIORITY_LIST, 2);
  me = entry(0x1f, PTL_ME_OP_PUT | PTL_ME_USE_ONCE);
  me.ignore_bits = 0xf;
  const ptl_handle_me_t once = append(me, PTL_PRIORITY_LIST, 3);
  barrier();
  if (rank == 0) {
    put_and_wait(10, 0x12, 0);
    EXPECT(put_and_wait(10, 0x22, 0).ni_fail_type, PTL_NI_DROPPED);
    put_and_wait(10, 0x12, 1);
    put_and_wait(11, 0x12, 0);
    return;
  }
  expect_tagged(PTL_EVENT_PUT, 2);
  expect_tagged(PTL_EVENT_PUT, 3);
  expect_tagged(PTL_EVENT_AUTO_UNLINK, 3);
  expect_tagged(PTL_EVENT_PUT, 5);
  expect_no_event();
  EXPECT(PtlMEUnlink(once), PTL_ARG_INVALID);
  expect_status(PTL_SR_DROP_COUNT, 1);
}

CASE(a_refusal_ends_the_search) {
  open_ni(NULL);
  ptl_me_t me = entry(1, PTL_ME_OP_PUT | PTL_ME_USE_ONCE);
  me.uid = geteuid() + 1;
  const ptl_handle_me_t foreign = append(me, PTL_PRIORITY_LIST, 0);
  append(entry(2, PTL_ME_OP_GET), PTL_PRIORITY_LIST, 0);
  for (int bits = 1; bits <= 3; ++bits) append(entry(bits, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) {
    EXPECT(put_and_wait(8, 1, 0).ni_fail_type, PTL_NI_PERM_VIOLATION);
    EXPECT(put_and_wait(8, 2, 0).ni_fail_type, PTL_NI_OP_VIOLATION);
  }
  barrier();
  OK(PtlPTDisable(ni, kPt));
  barrier();
  if (rank == 0) EXPECT(put_and_wait(8, 3, 0).ni_fail_type, PTL_NI_PT_DISABLED);
  barrier();
  expect_no_event();
  EXPECT(window[0], 0);
  for (int i = 0; i < 3; ++i) expect_status((ptl_sr_index_t)i, rank);
  EXPECT(PtlPTFree(ni, kPt), PTL_PT_IN_USE);
  OK(PtlMEUnlink(foreign));
  OK(PtlPTEnable(ni, kPt));
  barrier();
  if (rank == 0) EXPECT(put_and_wait(8, 3, 0).ni_fail_type, PTL_NI_OK);
}

CASE(an_append_takes_unexpected_headers_oldest_first) {
  open_ni(NULL);
  const ptl_handle_me_t overflow = leave_unexpected(5, 0);
  if (rank == 0) return;
  ptl_me_t me =
      entry(1, PTL_ME_OP_PUT | PTL_ME_USE_ONCE | PTL_ME_EVENT_CT_OVERFLOW | PTL_ME_EVENT_CT_BYTES);
  me.options &= ~PTL_ME_EVENT_LINK_DISABLE;
  append(me, PTL_PRIORITY_LIST, 1);
  const ptl_event_t event = next_event(PTL_EVENT_PUT_OVERFLOW);
  EXPECT(event.user_ptr, 1);
  EXPECT(event.start, window);
  EXPECT(event.hdr_data, 101);
  EXPECT(event.remote_offset, 7);
  expect_pattern(event.start, 0, 0, event.mlength);
  expect_tagged(PTL_EVENT_AUTO_UNLINK, 1);

  me.options &= ~PTL_ME_USE_ONCE;
  append(me, PTL_PRIORITY_LIST, 2);
  EXPECT(next_event(PTL_EVENT_PUT_OVERFLOW).start, window + 200);
  EXPECT(next_event(PTL_EVENT_PUT_OVERFLOW).start, window + 400);
  expect_tagged(PTL_EVENT_LINK, 2);
  expect_count(ct, 300, 0);

  EXPECT(PtlMEUnlink(overflow), PTL_IN_USE);
  append(entry(2, PTL_ME_OP_PUT | PTL_ME_EVENT_OVER_DISABLE), PTL_PRIORITY_LIST, 3);
  expect_no_event();
  OK(PtlMEUnlink(overflow));
}

CASE(a_full_overflow_entry_is_freed_after_its_last_header) {
  open_ni(NULL);
  leave_unexpected(2, kBytes - 199);
  if (rank == 0) return;
  expect_tagged(PTL_EVENT_AUTO_UNLINK, 99);
  append(entry(2, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 2);
  expect_tagged(PTL_EVENT_PUT_OVERFLOW, 2);
  expect_no_event();
  append(entry(1, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 1);
  expect_tagged(PTL_EVENT_PUT_OVERFLOW, 1);
  expect_tagged(PTL_EVENT_AUTO_FREE, 99);
}

CASE(headers_use_up_an_entrys_room_only_if_it_counts_them) {
  open_ni(NULL);
  leave_unexpected(6, 0);
  if (rank == 0) return;
  ptl_me_t me = entry(1, PTL_ME_OP_PUT | PTL_ME_MANAGE_LOCAL);
  me.min_free = kBytes + 1;
  append(me, PTL_PRIORITY_LIST, 1);
  for (int i = 0; i < 3; ++i) expect_tagged(PTL_EVENT_PUT_OVERFLOW, 1);
  me = entry(2, PTL_ME_OP_PUT | PTL_ME_MANAGE_LOCAL | PTL_ME_LOCAL_INC_UH_RLENGTH);
  me.min_free = kBytes - 199;
  append(me, PTL_PRIORITY_LIST, 2);
  for (int i = 0; i < 2; ++i) expect_tagged(PTL_EVENT_PUT_OVERFLOW, 2);
  expect_tagged(PTL_EVENT_AUTO_UNLINK, 2);
  expect_no_event();
}

CASE(searches_find_and_delete_headers) {
  open_ni(NULL);
  leave_unexpected(3, 0);
  if (rank == 0) return;
  search(entry(1, PTL_ME_USE_ONCE), PTL_SEARCH_ONLY);
  EXPECT(next_event(PTL_EVENT_SEARCH).mlength, 100);
  expect_no_event();
  search(entry(1, PTL_ME_EVENT_CT_OVERFLOW), PTL_SEARCH_DELETE);
  next_event(PTL_EVENT_PUT_OVERFLOW);
  next_event(PTL_EVENT_PUT_OVERFLOW);
  expect_count(ct, 2, 1);
  search(entry(1, PTL_ME_USE_ONCE), PTL_SEARCH_ONLY);
  EXPECT(next_event(PTL_EVENT_SEARCH).ni_fail_type, PTL_NI_NO_MATCH);
  expect_no_event();
}

CASE(exactly_the_limit_of_headers_fits_again_and_again) {
  open_ni(&(ptl_ni_limits_t){.max_unexpected_headers = 3});
  append(entry(1, PTL_ME_OP_PUT | PTL_ME_EVENT_COMM_DISABLE), PTL_OVERFLOW_LIST, 0);
  for (int round = 0; round < 3; ++round) {
    barrier();
    for (int i = 0; rank == 0 && i < 4; ++i) {
      EXPECT(put_and_wait(8, 1, 0).ni_fail_type, i < 3 ? PTL_NI_OK : PTL_NI_DROPPED);
    }
    barrier();
    if (rank == 0) continue;
    append(entry(1, PTL_ME_USE_ONCE), PTL_PRIORITY_LIST, 0);
    search(entry(1, 0), PTL_SEARCH_DELETE);
  }
}

/* Whenever the append comes, the message is reported once, and only when all of it is there. */
CASE(an_append_races_with_a_long_message) {
  enum { kLong = 1 << 17 };
  static unsigned char source[kLong];
  static unsigned char buffers[2][kLong];
  int overflowed = 0;
  open_ni(NULL);
  ptl_me_t me = entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_COMM_DISABLE);
  me.start = buffers[0];
  me.length = kLong;
  append(me, PTL_OVERFLOW_LIST, 0);
  me.start = buffers[1];
  me.options = PTL_ME_OP_PUT | PTL_ME_USE_ONCE | PTL_ME_EVENT_LINK_DISABLE;
  md = bind_md(source, kLong, PTL_MD_EVENT_SEND_DISABLE);
  for (int round = 1; round <= 24; ++round) {
    source[kLong - 1] = round;
    barrier();
    if (rank == 0) {
      put_and_wait(kLong, 0, 0);
      continue;
    }
    ptl_event_t event;
    nanosleep(&(struct timespec){0, 40L * round}, NULL);
    append(me, PTL_PRIORITY_LIST, 0);
    OK(PtlEQWait(eq, &event));
    overflowed += event.type == PTL_EVENT_PUT_OVERFLOW;
    EXPECT(event.start, buffers[event.type == PTL_EVENT_PUT]);
    EXPECT(((unsigned char*)event.start)[kLong - 1], round);
    next_event(PTL_EVENT_AUTO_UNLINK);
  }
  if (rank == 1) EXPECT(overflowed > 0 && overflowed < 24, 1);
}

CASE(each_entry_walked_costs_time) {
  uint64_t round_trips[2];
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_COMM_DISABLE), PTL_PRIORITY_LIST, 0);
  for (int bits = 1; bits <= 500; ++bits) {
    append(entry(bits, PTL_ME_OP_PUT | PTL_ME_EVENT_COMM_DISABLE), PTL_PRIORITY_LIST, 0);
  }
  barrier();
  if (rank != 0) return;
  for (int i = 0; i < 2; ++i) {
    const uint64_t start = now_ns();
    put_and_wait(8, (ptl_match_bits_t)i * 500, 0);
    round_trips[i] = now_ns() - start;
  }
  EXPECT(round_trips[1] - round_trips[0] - 999 <= 2, 1); /* 2 ns each, within a clock. */
}
