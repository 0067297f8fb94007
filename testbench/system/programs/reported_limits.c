/* A client may ask for more than there is. Each size that it is then told must work in full. */

#include "check.h"

enum { kLongest = 70001 };

static unsigned char* source;
static unsigned char* sink;
static unsigned char* exposed;
static ptl_handle_md_t source_md;
static ptl_handle_md_t sink_md;

static ptl_ni_limits_t open_greedily(ptl_size_t max_msg_size) {
  const ptl_size_t all = PTL_SIZE_MAX;
  open_ni(&(ptl_ni_limits_t){.max_iovecs = INT32_MAX,
                             .max_msg_size = max_msg_size,
                             .max_atomic_size = all,
                             .max_fetch_atomic_size = all,
                             .max_waw_ordered_size = all,
                             .max_war_ordered_size = all,
                             .max_volatile_size = all});
  ptl_ni_limits_t limits;
  OK(PtlNIInit(PTL_IFACE_DEFAULT, PTL_NI_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, NULL, &limits,
               &ni));
  return limits;
}

static void fill(unsigned char* bytes, int owner, size_t count) {
  for (size_t i = 0; i < count; ++i) bytes[i] = pattern(owner, i);
}

/* Each buffer has room for a byte too many. The peer's `exposed` starts as pattern 9. */
static void expose(size_t length, unsigned source_options) {
  source = calloc(3, length + 1);
  sink = source + length + 1;
  exposed = sink + length + 1;
  fill(source, rank, length);
  fill(exposed, 9, length);
  source_md = bind_md(source, length + 1, source_options | PTL_MD_EVENT_SEND_DISABLE);
  sink_md = bind_md(sink, length + 1, 0);
  ptl_me_t me = entry(0, PTL_ME_OP_PUT | PTL_ME_OP_GET | PTL_ME_EVENT_COMM_DISABLE);
  me.start = exposed;
  me.length = length + 1;
  append(me, PTL_PRIORITY_LIST, 0);
  barrier();
}

static int put(ptl_handle_md_t from, ptl_size_t length) {
  return PtlPut(from, 0, length, PTL_NO_ACK_REQ, to(1 - rank), kPt, 0, 0, NULL, 0);
}

static int get(ptl_size_t length) {
  return PtlGet(sink_md, 0, length, to(1 - rank), kPt, 0, 0, NULL);
}

static void expect_reply(size_t length, int owner) {
  EXPECT(next_event(PTL_EVENT_REPLY).mlength, length);
  expect_pattern(sink, owner, 0, length);
}

CASE(the_longest_message_goes_both_ways) {
  const ptl_size_t most = open_greedily(kLongest).max_msg_size;
  expose(most, 0);
  EXPECT(put(source_md, most + 1), PTL_ARG_INVALID);
  EXPECT(get(most + 1), PTL_ARG_INVALID);
  OK(PtlPut(source_md, 0, most, PTL_ACK_REQ, to(1 - rank), kPt, 0, 0, NULL, 0));
  EXPECT(next_event(PTL_EVENT_ACK).mlength, most);
  OK(get(most));
  expect_reply(most, rank);
}

/* Truncation spares the test the gigabytes, but the length still crosses the wire. */
CASE(the_greatest_length_reaches_the_target_intact) {
  const ptl_size_t most = open_greedily(PTL_SIZE_MAX).max_msg_size;
  append(entry(0, PTL_ME_OP_GET), PTL_PRIORITY_LIST, 0);
  sink_md = bind_md(local, most + 1, 0);
  barrier();
  if (rank == 1) {
    EXPECT(next_event(PTL_EVENT_GET).rlength, most);
    return;
  }
  EXPECT(get(most + 1), PTL_ARG_INVALID);
  OK(get(most));
  EXPECT(next_event(PTL_EVENT_REPLY).mlength, kBytes);
}

CASE(the_longest_volatile_put_is_copied_at_once) {
  const ptl_size_t most = open_greedily(kLongest).max_volatile_size;
  expose(most, PTL_MD_VOLATILE);
  EXPECT(put(source_md, most + 1), PTL_ARG_INVALID);
  OK(put(source_md, most));
  memset(source, 0, most);
  OK(get(most));
  expect_reply(most, rank);
}

CASE(the_longest_ordered_write_comes_before_a_write_and_a_read) {
  const ptl_size_t most = open_greedily(kLongest).max_waw_ordered_size;
  expose(most, 0);
  unsigned char* earlier = calloc(most, 1);
  OK(put(bind_md(earlier, most, PTL_MD_EVENT_SEND_DISABLE), most));
  OK(put(source_md, most));
  OK(get(most));
  expect_reply(most, rank);
  free(earlier);
}

CASE(the_longest_ordered_read_comes_before_a_write) {
  const ptl_size_t most = open_greedily(kLongest).max_war_ordered_size;
  expose(most, 0);
  OK(get(most));
  OK(put(source_md, most));
  expect_reply(most, 9);
}

static int add(ptl_size_t length) {
  return PtlAtomic(source_md, 0, length, PTL_ACK_REQ, to(1 - rank), kPt, 0, 0, NULL, 0, PTL_SUM,
                   PTL_UINT8_T);
}

static int fetch_and_add(ptl_size_t length) {
  return PtlFetchAtomic(sink_md, 0, source_md, 0, length, to(1 - rank), kPt, 0, 0, NULL, 0, PTL_SUM,
                        PTL_UINT8_T);
}

static void expect_sums(size_t length) {
  barrier();
  OK(PtlAtomicSync());
  for (size_t i = 0; i < length; ++i) {
    EXPECT(exposed[i], (unsigned char)(pattern(9, i) + pattern(1 - rank, i)));
  }
}

CASE(the_longest_atomic_is_applied_whole) {
  const ptl_size_t most = open_greedily(PTL_SIZE_MAX).max_atomic_size;
  expose(most, 0);
  EXPECT(add(most + 1), PTL_ARG_INVALID);
  OK(add(most));
  EXPECT(next_event(PTL_EVENT_ACK).mlength, most);
  expect_sums(most);
}

CASE(the_longest_fetch_returns_every_old_byte) {
  const ptl_size_t most = open_greedily(PTL_SIZE_MAX).max_fetch_atomic_size;
  expose(most, 0);
  EXPECT(fetch_and_add(most + 1), PTL_ARG_INVALID);
  OK(fetch_and_add(most));
  expect_reply(most, 9);
  expect_sums(most);
}

CASE(the_most_iovecs_make_one_message) {
  const size_t most = open_greedily(PTL_SIZE_MAX).max_iovecs;
  expose(most, 0);
  ptl_iovec_t* pieces = calloc(most + 1, sizeof(*pieces));
  for (size_t i = 0; i <= most; ++i) pieces[i] = (ptl_iovec_t){&sink[i], 1};
  const ptl_md_t too_many = {pieces, most + 1, PTL_IOVEC, PTL_EQ_NONE, PTL_CT_NONE};
  EXPECT(PtlMDBind(ni, &too_many, &sink_md), PTL_ARG_INVALID);
  sink_md = bind_md(pieces, most, PTL_IOVEC);
  OK(get(most));
  expect_reply(most, 9);
  OK(PtlMDRelease(sink_md));
  free(pieces);
}

CASE(an_ni_reports_the_features_that_it_has_and_was_asked_for) {
  const unsigned wishes[] = {0, PTL_TARGET_BIND_INACCESSIBLE, ~0U};
  for (int i = 0; i < 3; ++i) {
    ptl_ni_limits_t limits = {.features = wishes[i]};
    OK(PtlNIInit(PTL_IFACE_DEFAULT, PTL_NI_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, &limits, &limits,
                 &ni));
    EXPECT(limits.features, i == 0 ? 0 : PTL_TARGET_BIND_INACCESSIBLE);
    OK(PtlNIFini(ni));
  }
}
