/* Work that shows any packet lost, repeated or out of order. Tests run it on faulty networks. */
#include "check.h"

enum { kRounds = 12, kLongest = 300 * 1000, kCounter = 1, kTickets = 20 };

static unsigned char source[kLongest + kRounds];
static unsigned char landed[kLongest];
static unsigned char fetched[kLongest];

static void expose(ptl_match_bits_t bits, void* start, ptl_size_t length, unsigned options) {
  ptl_me_t me = entry(bits, options);
  me.start = start;
  me.length = length;
  append(me, PTL_PRIORITY_LIST, 0);
}

static void open_buffers(void) {
  open_ni(NULL);
  for (size_t i = 0; i < sizeof(source); ++i) source[i] = pattern(rank, i);
  md = bind_md(NULL, PTL_SIZE_MAX,
               PTL_MD_EVENT_SUCCESS_DISABLE | PTL_MD_EVENT_CT_ACK | PTL_MD_EVENT_CT_REPLY);
  expose(2, landed, sizeof(landed), PTL_ME_OP_PUT);
  expose(3, source, sizeof(source), PTL_ME_OP_GET | PTL_ME_EVENT_COMM_DISABLE);
}

/* Each rank puts to the next and gets from it, and all draw tickets from a counter at rank 0. */
CASE(bytes_events_and_atomics_come_exactly_once) {
  static int64_t counters[2];
  static int64_t tickets[kTickets];
  const int64_t one = 1;
  const int next = (rank + 1) % size;
  open_buffers();
  expose(kCounter, counters, sizeof(counters),
         PTL_ME_OP_PUT | PTL_ME_OP_GET | PTL_ME_EVENT_COMM_DISABLE);
  ptl_size_t done = 0;
  for (size_t round = 0; round < kRounds; ++round) {
    const size_t from = round;
    const size_t length = (size_t)kLongest >> (round * 3 % 16);
    barrier();
    OK(PtlPut(md, (uintptr_t)source + from, length, PTL_CT_ACK_REQ, to(next), kPt, 2, 0, NULL,
              round));
    OK(PtlGet(md, (uintptr_t)fetched, length, to(next), kPt, 3, from, NULL));
    for (int i = 0; i < kTickets; ++i) {
      OK(PtlFetchAtomic(md, (uintptr_t)&tickets[i], md, (uintptr_t)&one, 8, to(0), kPt, kCounter, 0,
                        NULL, 0, PTL_SUM, PTL_INT64_T));
    }
    wait_for(md_ct, done += 2 + kTickets);
    expect_pattern(fetched, next, from, length);
    for (int i = 1; i < kTickets; ++i) EXPECT(tickets[i] > tickets[i - 1], 1);
    OK(PtlAtomic(md, (uintptr_t)&tickets[0], 8, PTL_CT_ACK_REQ, to(0), kPt, kCounter, 8, NULL, 0,
                 PTL_MAX, PTL_INT64_T));
    wait_for(md_ct, ++done);
    EXPECT(next_event(PTL_EVENT_PUT).hdr_data, round);
    expect_pattern(landed, (rank + size - 1) % size, from, length);
  }
  barrier();
  expect_no_event();
  expect_count(md_ct, done, 0);
  if (rank == 0) EXPECT(counters[0], size * kRounds * kTickets);
}

/* With one data channel, its sequence numbers wrap too. */
CASE(more_packets_than_their_numbers_can_count_keep_their_order) {
  enum { kPuts = 70 * 1000 };
  open_ni(NULL);
  for (size_t i = 0; i < kPuts; ++i) source[i] = pattern(rank, i);
  md = bind_md(NULL, PTL_SIZE_MAX, PTL_MD_EVENT_SUCCESS_DISABLE | PTL_MD_EVENT_CT_ACK);
  ptl_me_t me = entry(
      4, PTL_ME_OP_PUT | PTL_ME_MANAGE_LOCAL | PTL_ME_EVENT_COMM_DISABLE | PTL_ME_EVENT_CT_COMM);
  me.start = landed;
  me.length = sizeof(landed);
  append(me, PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 1) {
    wait_for(ct, kPuts);
    expect_pattern(landed, 0, 0, kPuts);
  }
  const uint64_t start = now_ns();
  for (int i = 0; rank == 0 && i < kPuts; ++i) {
    OK(PtlPut(md, (uintptr_t)source + i, 1, i == kPuts - 1 ? PTL_CT_ACK_REQ : PTL_NO_ACK_REQ, to(1),
              kPt, 4, 0, NULL, 0));
  }
  if (rank != 0) return;
  wait_for(md_ct, 1);
  printf("%.0f million messages a second\n", 1e3 * kPuts / (double)(now_ns() - start));
}

/* The rest of a long put is sent only as far as its entry has room. */
CASE(a_long_put_is_pulled_and_stays_ahead_of_a_short_one) {
  enum { kRoom = 200 * 1000 };
  open_buffers();
  expose(5, landed, kRoom, PTL_ME_OP_PUT);
  expose(6, NULL, 0, PTL_ME_OP_PUT);
  barrier();
  if (rank == 0) {
    OK(PtlPut(md, (uintptr_t)source, kLongest, PTL_CT_ACK_REQ, to(1), kPt, 6, 0, NULL, 0));
    OK(PtlPut(md, (uintptr_t)source, kLongest, PTL_CT_ACK_REQ, to(1), kPt, 5, 0, NULL, 0));
    OK(PtlPut(md, (uintptr_t)source, 8, PTL_CT_ACK_REQ, to(1), kPt, 5, kRoom - 8, NULL, 0));
    wait_for(md_ct, 3);
    return;
  }
  EXPECT(next_event(PTL_EVENT_PUT).mlength, 0);
  EXPECT(next_event(PTL_EVENT_PUT).mlength, kRoom);
  EXPECT(next_event(PTL_EVENT_PUT).mlength, 8);
  expect_pattern(landed, 0, 0, kRoom - 8);
  expect_pattern(landed + kRoom - 8, 0, 0, 8);
  EXPECT(landed[kRoom], 0);
}

/* Prints how transfers end that start at 10 us, so that a test can cut the link under them. */
CASE(transfers_end_one_way_or_the_other) {
  open_buffers();
  md = bind_md(NULL, PTL_SIZE_MAX, 0);
  barrier();
  const struct timespec start = {0, 10000};
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &start, NULL);
  for (int round = 0; rank == 0 && round < 2; ++round) {
    OK(PtlGet(md, (uintptr_t)fetched, kLongest, to(1), kPt, 3, 0, NULL));
    OK(PtlPut(md, (uintptr_t)source, kLongest, PTL_ACK_REQ, to(1), kPt, 2, 0, NULL, 0));
    int undeliverable = 0;
    for (int i = 0; i < 3; ++i) {
      ptl_event_t event;
      OK(PtlEQWait(eq, &event));
      undeliverable += event.ni_fail_type == PTL_NI_UNDELIVERABLE;
    }
    printf("%d undeliverable\n", undeliverable);
  }
}

CASE(a_counter_counts_on_after_a_rest) {
  open_ni(NULL);
  OK(PtlCTInc(ct, (ptl_ct_event_t){1, 0}));
  usleep(50);
  OK(PtlCTInc(ct, (ptl_ct_event_t){1, 0}));
  expect_count(ct, 2, 0);
}
