/* Entries that come and go while messages arrive. Rank 0 sends, and rank 1 receives. */

#include "check.h"

CASE(an_entry_can_be_unlinked_as_soon_as_its_event_is_read) {
  open_ni(NULL);
  for (int get = 0; get < 2; ++get) {
    const ptl_handle_me_t me =
        append(entry(1, PTL_ME_OP_PUT | PTL_ME_OP_GET), PTL_PRIORITY_LIST, 0);
    barrier();
    if (rank == 1) {
      next_event(get ? PTL_EVENT_GET : PTL_EVENT_PUT);
    } else if (get) {
      OK(PtlGet(md, 0, kBytes, to(1), kPt, 1, 0, NULL));
      next_event(PTL_EVENT_REPLY);
    } else {
      put_and_wait(kBytes, 1, 0);
    }
    OK(PtlMEUnlink(me));
  }
}

CASE(only_an_overflow_entry_is_freed_after_it_unlinks_itself) {
  open_ni(NULL);
  const unsigned options = PTL_ME_OP_PUT | PTL_ME_USE_ONCE | PTL_ME_UNEXPECTED_HDR_DISABLE;
  append(entry(1, options), PTL_PRIORITY_LIST, 1);
  append(entry(1, options), PTL_OVERFLOW_LIST, 2);
  barrier();
  for (int tag = 1; tag <= 2; ++tag) {
    if (rank == 0) {
      put_and_wait(8, 1, 0);
      continue;
    }
    EXPECT(next_event(PTL_EVENT_PUT).user_ptr, tag);
    EXPECT(next_event(PTL_EVENT_AUTO_UNLINK).user_ptr, tag);
  }
  if (rank == 1) EXPECT(next_event(PTL_EVENT_AUTO_FREE).user_ptr, 2);
  expect_no_event();
}

/* The unlink comes a little later in each round, from well before the put to well after. */
CASE(an_entry_is_either_consumed_or_unlinked) {
  enum { kRounds = 120 };
  ptl_size_t consumed = 0;
  open_ni(NULL);
  const unsigned options = PTL_ME_OP_PUT | PTL_ME_USE_ONCE | PTL_ME_EVENT_CT_COMM |
                           PTL_ME_EVENT_COMM_DISABLE | PTL_ME_EVENT_UNLINK_DISABLE;
  ptl_handle_me_t stale = PTL_INVALID_HANDLE;
  for (int round = 0; round < kRounds; ++round) {
    const ptl_handle_me_t me = append(entry(1, options), PTL_PRIORITY_LIST, 0);
    if (rank == 1) EXPECT(PtlMEUnlink(stale), PTL_ARG_INVALID);
    stale = me;
    barrier();
    if (rank == 0) {
      put_and_wait(8, 1, 0);
    } else {
      nanosleep(&(struct timespec){0, 3L * round}, NULL);
      const int status = PtlMEUnlink(me);
      if (status != PTL_OK) EXPECT(status, PTL_ARG_INVALID);
      consumed += status != PTL_OK;
    }
    barrier();
    expect_count(ct, consumed, 0);
  }
  if (rank == 1) EXPECT(consumed > 0 && consumed < kRounds, 1);
}

CASE(retrying_to_unlink_a_busy_entry_ends_when_its_transfer_does) {
  enum { kLong = 1 << 20 };
  static unsigned char buffer[kLong];
  int status = PTL_OK;
  int tries = 0;
  open_ni(NULL);
  ptl_me_t me = entry(1, PTL_ME_OP_PUT);
  me.start = buffer;
  me.length = kLong;
  const ptl_handle_me_t handle = append(me, PTL_PRIORITY_LIST, 0);
  barrier();
  if (rank == 0) {
    buffer[kLong - 1] = 1;
    md = bind_md(buffer, kLong, PTL_MD_EVENT_SEND_DISABLE);
    EXPECT(put_and_wait(kLong, 1, 0).mlength, kLong);
    return;
  }
  usleep(2);
  while ((status = PtlMEUnlink(handle)) == PTL_IN_USE) ++tries;
  OK(status);
  EXPECT(tries > 1, 1);
  EXPECT(buffer[kLong - 1], 1);
  next_event(PTL_EVENT_PUT);
}

CASE(a_get_that_comes_before_its_entry_is_dropped_and_can_be_retried) {
  open_ni(NULL);
  for (int linked = 0; linked < 2; ++linked) {
    barrier();
    if (rank == 0) {
      OK(PtlGet(md, 0, 8, to(1), kPt, 1, 0, NULL));
      EXPECT(next_event(PTL_EVENT_REPLY).ni_fail_type, linked ? PTL_NI_OK : PTL_NI_DROPPED);
      EXPECT(local[0], linked ? 0 : pattern(0, 0));
    }
    barrier();
    if (rank == 0 || linked) continue;
    ptl_me_t me = entry(1, PTL_ME_OP_GET);
    me.options &= ~PTL_ME_EVENT_LINK_DISABLE;
    append(me, PTL_PRIORITY_LIST, 0);
    next_event(PTL_EVENT_LINK);
  }
}
