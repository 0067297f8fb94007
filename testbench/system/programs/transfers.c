/* Puts and gets, as the initiator sees them. */

#include <sys/mman.h>

#include "check.h"

CASE(put_reports_every_field) {
  open_ni(NULL);
  append(entry(5, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 77);
  barrier();
  if (rank == 0) {
    OK(PtlPut(bind_md(local, kBytes, 0), 10, 1500, PTL_ACK_REQ, to(1), kPt, 5, 20, &rank, 0xfeed));
    EXPECT(next_event(PTL_EVENT_SEND).user_ptr, &rank);
    const ptl_event_t ack = next_event(PTL_EVENT_ACK);
    EXPECT(ack.ni_fail_type, PTL_NI_OK);
    EXPECT(ack.user_ptr, &rank);
    EXPECT(ack.mlength, 1500);
    EXPECT(ack.remote_offset, 20);
    EXPECT(ack.ptl_list, PTL_PRIORITY_LIST);
  } else {
    const ptl_event_t put = next_event(PTL_EVENT_PUT);
    EXPECT(put.start, window + 20);
    EXPECT(put.user_ptr, 77);
    EXPECT(put.hdr_data, 0xfeed);
    EXPECT(put.match_bits, 5);
    EXPECT(put.rlength, 1500);
    EXPECT(put.mlength, 1500);
    EXPECT(put.remote_offset, 20);
    EXPECT(put.initiator.rank, 0);
    EXPECT(put.uid, geteuid());
    EXPECT(put.pt_index, kPt);
    expect_pattern(window + 20, 0, 10, 1500);
    EXPECT(window[19] | window[1520], 0);
  }
  expect_no_event();
}

/* Round the sizes of a payload, of inline data and of a packet; to another rank and to oneself. */
CASE(every_length_arrives_whole) {
  static const ptl_size_t lengths[] = {0, 1, 8, 9, 16, 63, 64, 65, 511, 512, 513, 1024, 4000};
  static unsigned char fetched[kBytes];
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_OP_GET | PTL_ME_EVENT_COMM_DISABLE), PTL_PRIORITY_LIST, 0);
  const ptl_handle_md_t sink = bind_md(fetched, kBytes, 0);
  barrier();
  for (size_t i = 0; rank == 0 && i < 2 * sizeof(lengths) / sizeof(lengths[0]); ++i) {
    const ptl_size_t length = lengths[i / 2];
    const ptl_process_t target = to((int)i % 2);
    fetched[length] = 0;
    OK(PtlPut(md, i, length, PTL_NO_ACK_REQ, target, kPt, 0, 3, NULL, 0));
    OK(PtlGet(sink, 0, length, target, kPt, 0, 3, NULL));
    EXPECT(next_event(PTL_EVENT_REPLY).mlength, length);
    expect_pattern(fetched, 0, i, length);
    EXPECT(fetched[length], 0);
  }
}

CASE(truncation_is_success) {
  open_ni(NULL);
  ptl_me_t me = entry(0, PTL_ME_OP_PUT | PTL_ME_OP_GET);
  me.length = 1000;
  append(me, PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) {
    EXPECT(put_and_wait(3000, 0, 400).mlength, 600);
    EXPECT(put_and_wait(8, 0, 5000).mlength, 0);
    OK(PtlGet(md, 0, 3000, to(1), kPt, 0, 900, NULL));
    EXPECT(next_event(PTL_EVENT_REPLY).mlength, 100);
    expect_pattern(local, 0, 500, 100);
    expect_pattern(local + 100, 0, 100, 100);
    expect_count(md_ct, 3, 0);
  } else {
    EXPECT(next_event(PTL_EVENT_PUT).rlength, 3000);
    EXPECT(window[1000], 0);
    EXPECT(next_event(PTL_EVENT_PUT).mlength, 0);
    EXPECT(next_event(PTL_EVENT_GET).start, window + 900);
  }
}

/* Short messages would overtake long ones on other channels, if the target let them. */
CASE(messages_match_and_land_in_order) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 0);
  barrier();
  for (ptl_hdr_data_t i = 0; i < 60; ++i) {
    if (rank == 0) OK(PtlPut(md, i, i % 2 ? 8 : 4000, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, i));
    if (rank == 1) EXPECT(next_event(PTL_EVENT_PUT).hdr_data, i);
  }
  if (rank == 1) expect_pattern(window, 0, 59, 8);
}

CASE(a_short_get_is_not_overtaken_by_a_put) {
  static unsigned char fetched[kBytes];
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_OP_GET | PTL_ME_EVENT_COMM_DISABLE), PTL_PRIORITY_LIST, 0);
  const ptl_handle_md_t sink =
      bind_md(fetched, kBytes, PTL_MD_EVENT_CT_REPLY | PTL_MD_EVENT_SUCCESS_DISABLE);
  barrier();
  if (rank != 0) return;
  /* Enough replies to fill the target's buffers, so that the short one has to queue. */
  for (int i = 0; i < 200; ++i) OK(PtlGet(sink, 64, 4000, to(1), kPt, 0, 64, NULL));
  fetched[0] = 1;
  OK(PtlGet(sink, 0, 8, to(1), kPt, 0, 0, NULL));
  OK(PtlPut(md, 0, 8, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
  wait_for(md_ct, 201);
  EXPECT(fetched[0], 0);
}

CASE(each_kind_of_ack_reports_in_its_own_way) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_COMM_DISABLE), PTL_PRIORITY_LIST, 0);
  append(entry(1, PTL_ME_OP_PUT | PTL_ME_EVENT_COMM_DISABLE | PTL_ME_ACK_DISABLE),
         PTL_PRIORITY_LIST, 0);
  const ptl_handle_md_t bytes = bind_md(
      local, kBytes, PTL_MD_EVENT_CT_ACK | PTL_MD_EVENT_CT_BYTES | PTL_MD_EVENT_SUCCESS_DISABLE);
  barrier();
  if (rank != 0) return;
  OK(PtlPut(bytes, 0, 1000, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
  OK(PtlPut(bytes, 0, 1000, PTL_ACK_REQ, to(1), kPt, 1, 0, NULL, 0));
  OK(PtlPut(bytes, 0, 200, PTL_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
  OK(PtlPut(bytes, 0, 30, PTL_CT_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
  OK(PtlPut(bytes, 0, 1000, PTL_OC_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
  OK(PtlPut(bytes, 0, 1000, PTL_CT_ACK_REQ, to(1), kPt, 9, 0, NULL, 0));
  expect_count(md_ct, 231, 1);
  expect_no_event();
  OK(PtlPut(bytes, 0, 8, PTL_ACK_REQ, to(1), kPt, 9, 0, NULL, 0));
  EXPECT(next_event(PTL_EVENT_ACK).ni_fail_type, PTL_NI_DROPPED);
}

CASE(a_volatile_source_is_free_at_once) {
  uint64_t word = 0;
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_CT_COMM), PTL_PRIORITY_LIST, 0);
  const ptl_handle_md_t all_memory =
      bind_md(NULL, PTL_SIZE_MAX, PTL_MD_VOLATILE | PTL_MD_EVENT_SEND_DISABLE);
  barrier();
  for (word = 0; word < 20; ++word) {
    OK(PtlPut(all_memory, (uintptr_t)&word, 8, PTL_NO_ACK_REQ, to(1 - rank), kPt, 0, word * 8, NULL,
              0));
  }
  EXPECT(PtlPut(all_memory, (uintptr_t)local, 65, PTL_NO_ACK_REQ, to(0), kPt, 0, 0, NULL, 0),
         PTL_ARG_INVALID);
  wait_for(ct, 20);
  for (size_t i = 0; i < 20; ++i) EXPECT(window[i * 8], i);
}

CASE(a_bad_address_gives_segv) {
  void* hole = mmap(NULL, kBytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  open_ni(NULL);
  ptl_me_t me = entry(1, PTL_ME_OP_PUT | PTL_ME_OP_GET | PTL_ME_EVENT_CT_COMM);
  me.start = hole;
  append(me, PTL_PRIORITY_LIST, 0);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_CT_COMM), PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) {
    EXPECT(put_and_wait(1000, 1, 0).ni_fail_type, PTL_NI_SEGV);
    OK(PtlGet(md, 0, 1000, to(1), kPt, 1, 0, NULL));
    EXPECT(next_event(PTL_EVENT_REPLY).ni_fail_type, PTL_NI_SEGV);
    expect_pattern(local, 0, 0, 1000);
    OK(PtlPut(bind_md(hole, kBytes, 0), 0, 1000, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
    EXPECT(next_event(PTL_EVENT_SEND).ni_fail_type, PTL_NI_SEGV);
  }
  barrier();
  if (rank == 1) expect_count(ct, 0, 3);
}

CASE(physical_addresses_and_list_entries_work) {
  ptl_process_t self;
  ptl_pt_index_t pt = 9;
  ptl_handle_le_t le = PTL_INVALID_HANDLE;
  OK(PtlNIInit(PTL_IFACE_DEFAULT, PTL_NI_NO_MATCHING | PTL_NI_PHYSICAL, 40 + rank, NULL, NULL,
               &ni));
  OK(PtlGetId(ni, &self));
  EXPECT(self.phys.nid, rank);
  EXPECT(self.phys.pid, 40 + rank);
  OK(PtlEQAlloc(ni, 8, &eq));
  OK(PtlCTAlloc(ni, &md_ct));
  OK(PtlPTAlloc(ni, 0, eq, PTL_PT_ANY, &pt));
  EXPECT(pt, 0);
  OK(PtlLEAppend(ni, pt, &(ptl_le_t){window, kBytes, PTL_CT_NONE, PTL_UID_ANY, PTL_LE_OP_PUT},
                 PTL_PRIORITY_LIST, NULL, &le));
  next_event(PTL_EVENT_LINK);
  md = bind_md(local, kBytes, PTL_MD_EVENT_SEND_DISABLE);
  barrier();
  if (rank == 1) {
    EXPECT(next_event(PTL_EVENT_PUT).initiator.phys.pid, 40);
    return;
  }
  const ptl_process_t targets[] = {{.phys = {1, 41}}, {.phys = {1, 42}}, {.phys = {2, 41}}};
  for (int i = 0; i < 3; ++i) {
    OK(PtlPut(md, 0, 8, PTL_ACK_REQ, targets[i], pt, 123, 0, NULL, 0));
    EXPECT(next_event(PTL_EVENT_ACK).ni_fail_type, i == 0 ? PTL_NI_OK : PTL_NI_UNDELIVERABLE);
  }
}

CASE(a_map_renumbers_the_ranks) {
  const ptl_process_t swapped[] = {{.phys = {1, 0}}, {.phys = {0, 0}}};
  ptl_process_t copy[2] = {{0}, {.rank = 99}};
  ptl_size_t count = 0;
  open_ni(NULL);
  OK(PtlSetMap(ni, 2, swapped));
  OK(PtlGetMap(ni, 1, copy, &count));
  EXPECT(count, 2);
  EXPECT(copy[0].phys.nid, 1);
  EXPECT(copy[1].rank, 99);
  OK(PtlGetId(ni, copy));
  EXPECT(copy[0].rank, 1 - rank);
  append(entry(0, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 1) EXPECT(put_and_wait(8, 0, 0).ni_fail_type, PTL_NI_OK);
  if (rank == 0) EXPECT(next_event(PTL_EVENT_PUT).initiator.rank, 0);
}

CASE(closing_an_ni_sends_what_was_posted) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_CT_COMM), PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) {
    for (int i = 0; i < 500; ++i) OK(PtlPut(md, 0, kBytes, PTL_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
    OK(PtlMDRelease(md));
    OK(PtlNIFini(ni));
    open_ni(NULL);
    expect_no_event();
  } else {
    wait_for(ct, 500);
    expect_pattern(window, 0, 0, kBytes);
  }
}

CASE(bad_arguments_are_refused) {
  ptl_handle_any_t handle = PTL_INVALID_HANDLE;
  ptl_pt_index_t pt = 0;
  ptl_event_t event;
  open_ni(NULL);
  EXPECT(PtlPut(md, 1, kBytes, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0), PTL_ARG_INVALID);
  EXPECT(PtlPut(md, PTL_SIZE_MAX, 2, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0), PTL_ARG_INVALID);
  EXPECT(PtlPut(md, 0, 8, 9, to(1), kPt, 0, 0, NULL, 0), PTL_ARG_INVALID);
  EXPECT(PtlGet(md, 0, 8, to(size), kPt, 0, 0, NULL), PTL_ARG_INVALID);
  EXPECT(PtlGet(ct, 0, 8, to(1), kPt, 0, 0, NULL), PTL_ARG_INVALID);
  EXPECT(PtlEQGet(PTL_EQ_NONE, &event), PTL_ARG_INVALID);
  EXPECT(PtlCTFree(eq), PTL_ARG_INVALID);
  EXPECT(PtlPTAlloc(ni, 0, eq, kPt, &pt), PTL_PT_IN_USE);
  EXPECT(PtlNIInit(PTL_IFACE_DEFAULT, PTL_NI_MATCHING, PTL_PID_ANY, NULL, NULL, &handle),
         PTL_ARG_INVALID);
  EXPECT(PtlLEAppend(ni, kPt, &(ptl_le_t){0}, PTL_PRIORITY_LIST, NULL, &handle), PTL_ARG_INVALID);
  const ptl_me_t me = entry(0, 0);
  EXPECT(PtlMEAppend(ni, kPt + 1, &me, PTL_PRIORITY_LIST, NULL, &handle), PTL_ARG_INVALID);
  OK(PtlMDRelease(md));
  EXPECT(PtlGet(md, 0, 8, to(1), kPt, 0, 0, NULL), PTL_ARG_INVALID);
  EXPECT(PtlNIHandle(md, &handle), PTL_ARG_INVALID);
  OK(PtlNIHandle(eq, &handle));
  EXPECT(handle, ni);
  OK(PtlNIInit(PTL_IFACE_DEFAULT, PTL_NI_MATCHING | PTL_NI_LOGICAL, 5000, NULL, NULL, &handle));
  OK(PtlNIFini(handle));
  OK(PtlNIFini(ni));
  EXPECT(PtlEQGet(eq, &event), PTL_ARG_INVALID);
  EXPECT(PtlNIFini(ni), PTL_ARG_INVALID);
  PtlFini();
  EXPECT(PtlCTAlloc(ni, &handle), PTL_NO_INIT);
}
