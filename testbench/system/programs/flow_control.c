/* Portals that disable themselves. Rank 0 sends, and rank 1 receives. */

#include "check.h"

/* Makes kPt flow-controlled. At rank 1, `eq` becomes a queue of `count` events. */
static void open_flow_controlled(const ptl_ni_limits_t* limits, ptl_size_t count) {
  ptl_pt_index_t pt = 0;
  open_ni(limits);
  OK(PtlPTFree(ni, kPt));
  if (rank == 1) OK(PtlEQAlloc(ni, count, &eq));
  OK(PtlPTAlloc(ni, PTL_PT_FLOWCTRL, eq, kPt, &pt));
}

/* Sends puts back to back; the first `accepted` of them must get through, and no other. */
static void burst(ptl_pt_index_t pt, ptl_match_bits_t bits, int count, int accepted) {
  barrier();
  for (int i = 0; rank == 0 && i < count; ++i) {
    OK(PtlPut(md, 0, 8, PTL_ACK_REQ, to(1), pt, bits, 0, NULL, i));
  }
  for (int i = 0; rank == 0 && i < count; ++i) {
    EXPECT(next_event(PTL_EVENT_ACK).ni_fail_type, i < accepted ? PTL_NI_OK : PTL_NI_PT_DISABLED);
  }
  barrier();
}

static void expect_disabled(void) {
  const ptl_event_t event = next_event(PTL_EVENT_PT_DISABLED);
  EXPECT(event.pt_index, kPt);
  EXPECT(event.ni_fail_type, PTL_NI_PT_DISABLED);
  expect_no_event();
}

CASE(flow_control_needs_an_event_queue) {
  ptl_pt_index_t pt = 0;
  open_ni(NULL);
  EXPECT(PtlPTAlloc(ni, PTL_PT_FLOWCTRL, PTL_EQ_NONE, PTL_PT_ANY, &pt), PTL_PT_EQ_NEEDED);
}

CASE(a_message_with_no_match_disables_its_portal_until_it_is_enabled) {
  ptl_sr_value_t drops = 0;
  open_flow_controlled(NULL, 8);
  burst(kPt, 1, 3, 0);
  append(entry(1, PTL_ME_OP_PUT | PTL_ME_OP_GET), PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) {
    OK(PtlGet(md, 0, 8, to(1), kPt, 1, 0, NULL));
    EXPECT(next_event(PTL_EVENT_REPLY).ni_fail_type, PTL_NI_PT_DISABLED);
  }
  barrier();
  if (rank == 1) expect_disabled();
  OK(PtlNIStatus(ni, PTL_SR_DROP_COUNT, &drops));
  EXPECT(drops, 4 * rank);
  OK(PtlPTEnable(ni, kPt));
  burst(kPt, 1, 1, 1);
}

CASE(running_out_of_headers_disables_a_portal) {
  open_flow_controlled(&(ptl_ni_limits_t){.max_unexpected_headers = 3}, 8);
  append(entry(1, PTL_ME_OP_PUT | PTL_ME_EVENT_COMM_DISABLE), PTL_OVERFLOW_LIST, 0);
  burst(kPt, 1, 6, 3);
  if (rank == 0) return;
  expect_disabled();
  append(entry(1, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 0);
  for (int i = 0; i < 3; ++i) EXPECT(next_event(PTL_EVENT_PUT_OVERFLOW).hdr_data, i);
}

CASE(a_full_queue_disables_a_portal_and_loses_no_event) {
  open_flow_controlled(NULL, 5);
  for (int i = 0; i < 20; ++i) {
    append(entry(1, PTL_ME_OP_PUT | PTL_ME_USE_ONCE), PTL_PRIORITY_LIST, 0);
  }
  for (int round = 0; round < 3; ++round) {
    burst(kPt, 1, 10, 3);
    if (rank == 0) continue;
    for (int i = 0; i < 3; ++i) {
      EXPECT(next_event(PTL_EVENT_PUT).hdr_data, i);
      next_event(PTL_EVENT_AUTO_UNLINK);
    }
    expect_disabled();
    OK(PtlPTEnable(ni, kPt));
  }
}

CASE(a_reader_that_keeps_up_keeps_its_portal_open) {
  open_flow_controlled(NULL, 4);
  append(entry(1, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 0);
  for (int round = 0; round < 200; ++round) {
    burst(kPt, 1, 4, 4);
    for (int i = 0; rank == 1 && i < 4; ++i) EXPECT(next_event(PTL_EVENT_PUT).hdr_data, i);
  }
}

CASE(every_portal_has_a_slot_of_its_own_in_a_full_queue) {
  enum { kPortals = 512 };
  ptl_pt_index_t pt = 0;
  open_flow_controlled(NULL, 1);
  append(entry(1, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 0);
  for (int i = 1; i < kPortals; ++i) OK(PtlPTAlloc(ni, PTL_PT_FLOWCTRL, eq, PTL_PT_ANY, &pt));
  burst(kPt, 1, 1, 1);
  for (pt = 0; pt < kPortals; ++pt) burst(pt, 1, 2, 0);
  if (rank == 0) return;
  next_event(PTL_EVENT_PUT);
  for (pt = 0; pt < kPortals; ++pt) EXPECT(next_event(PTL_EVENT_PT_DISABLED).pt_index, pt);
  expect_no_event();
}

CASE(a_portal_reports_itself_disabled_after_the_messages_in_progress) {
  enum { kLong = 1 << 20 };
  static unsigned char buffer[kLong];
  open_flow_controlled(NULL, 8);
  ptl_me_t me = entry(1, PTL_ME_OP_GET);
  me.start = buffer;
  me.length = kLong;
  append(me, PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) {
    OK(PtlGet(bind_md(buffer, kLong, 0), 0, kLong, to(1), kPt, 1, 0, NULL));
    OK(PtlPut(md, 0, 8, PTL_NO_ACK_REQ, to(1), kPt, 2, 0, NULL, 0));
    EXPECT(next_event(PTL_EVENT_REPLY).mlength, kLong);
    return;
  }
  next_event(PTL_EVENT_GET);
  expect_disabled();
}

CASE(an_entry_can_hide_that_it_disabled_its_portal) {
  open_flow_controlled(NULL, 2);
  append(entry(1, PTL_ME_OP_PUT | PTL_ME_EVENT_FLOWCTRL_DISABLE), PTL_PRIORITY_LIST, 0);
  burst(kPt, 1, 4, 2);
  for (int i = 0; rank == 1 && i < 2; ++i) next_event(PTL_EVENT_PUT);
  expect_no_event();
  burst(kPt, 1, 1, 0);
}

CASE(a_violation_or_a_closing_by_hand_gives_no_flow_control_event) {
  open_flow_controlled(NULL, 2);
  append(entry(1, PTL_ME_OP_GET), PTL_PRIORITY_LIST, 0);
  barrier();
  for (int i = 0; rank == 0 && i < 2; ++i) {
    EXPECT(put_and_wait(8, 1, 0).ni_fail_type, PTL_NI_OP_VIOLATION);
  }
  barrier();
  OK(PtlPTDisable(ni, kPt));
  burst(kPt, 2, 2, 0);
  expect_no_event();
}
