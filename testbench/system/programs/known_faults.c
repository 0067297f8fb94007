/* Races and reports that other implementations of Portals have got wrong. */

#include "check.h"

/* The posting sweeps from well before the trigger's message to well after it. */
CASE(a_triggered_atomic_is_applied_once_whenever_its_count_moves) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_CT_COMM | PTL_ME_EVENT_COMM_DISABLE),
         PTL_PRIORITY_LIST, 0);
  uint64_t one = 1;
  const ptl_handle_md_t addend = bind_md(&one, sizeof(one), PTL_MD_EVENT_SEND_DISABLE);
  enum { kRounds = 1000 };
  int late = 0;
  for (int round = 1; round <= kRounds; ++round) {
    barrier();
    nanosleep(&(struct timespec){0, rank == 0 ? 300 : round}, NULL);
    if (rank == 0) {
      OK(PtlPut(md, 0, 0, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
    } else {
      ptl_ct_event_t seen;
      OK(PtlCTGet(ct, &seen));
      late += seen.success == (ptl_size_t)round;
      OK(PtlTriggeredAtomic(addend, 0, sizeof(one), PTL_NO_ACK_REQ, to(0), kPt, 0, 0, NULL, 0,
                            PTL_SUM, PTL_UINT64_T, ct, round));
    }
    expect_count(ct, round, 0);
  }
  uint64_t sum = 0;
  OK(PtlAtomicSync());
  memcpy(&sum, window, sizeof(sum));
  EXPECT(rank == 0 ? sum == kRounds : late > 0 && late < kRounds / 2, 1);
}

CASE(a_fetch_is_reported_as_one_unless_communication_events_are_off) {
  const unsigned options = PTL_ME_OP_PUT | PTL_ME_OP_GET | PTL_ME_EVENT_CT_COMM;
  open_ni(NULL);
  append(entry(0, options), PTL_PRIORITY_LIST, 0);
  append(entry(1, options | PTL_ME_EVENT_COMM_DISABLE), PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) {
    for (int bits = 0; bits < 2; ++bits) {
      OK(PtlFetchAtomic(md, 8, md, 0, 4, to(1), kPt, bits, 0, NULL, 0, PTL_MAX, PTL_INT32_T));
      OK(PtlSwap(md, 16, md, 0, 4, to(1), kPt, bits, 0, NULL, 0, NULL, PTL_SWAP, PTL_INT32_T));
    }
    wait_for(md_ct, 4);
    return;
  }
  wait_for(ct, 4);
  EXPECT(next_event(PTL_EVENT_FETCH_ATOMIC).atomic_operation, PTL_MAX);
  EXPECT(next_event(PTL_EVENT_FETCH_ATOMIC).atomic_operation, PTL_SWAP);
  expect_no_event();
}

CASE(a_get_before_its_entry_is_dropped_and_can_be_repeated) {
  open_ni(NULL);
  const ptl_handle_md_t sink = bind_md(window, kBytes, 0);
  barrier();
  if (rank == 1) {
    ptl_me_t me = entry(7, PTL_ME_OP_GET | PTL_ME_USE_ONCE);
    me.start = local;
    me.options &= ~PTL_ME_EVENT_LINK_DISABLE;
    usleep(5);
    append(me, PTL_PRIORITY_LIST, 0);
    next_event(PTL_EVENT_LINK);
    barrier();
    next_event(PTL_EVENT_GET);
    return;
  }
  OK(PtlGet(sink, 0, kBytes, to(1), kPt, 7, 0, NULL));
  EXPECT(next_event(PTL_EVENT_REPLY).ni_fail_type, PTL_NI_DROPPED);
  EXPECT(window[0], 0);
  barrier();
  OK(PtlGet(sink, 0, kBytes, to(1), kPt, 7, 0, NULL));
  EXPECT(next_event(PTL_EVENT_REPLY).ni_fail_type, PTL_NI_OK);
  expect_pattern(window, 1, 0, kBytes);
}

/* Rank 0 closes with work of every kind that its peer will never answer. Both ranks exit here,
 * since rank 1 is not there for the last barrier. */
static void outlive_the_peer(int peer_closes) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_OP_GET), PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) {
    usleep(50);
    OK(PtlPut(md, 0, kBytes, PTL_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
    OK(PtlGet(md, 0, kBytes, to(1), kPt, 0, 0, NULL));
    OK(PtlTriggeredPut(md, 0, 8, PTL_ACK_REQ, to(1), kPt, 0, 0, NULL, 0, ct, 1));
  }
  if (rank == 0 || peer_closes) OK(PtlNIFini(ni));
  exit(PMI_Finalize());
}

CASE(an_ni_closes_after_its_peer_has_closed) { outlive_the_peer(1); }
CASE(an_ni_closes_after_its_peer_has_left_without_closing) { outlive_the_peer(0); }
