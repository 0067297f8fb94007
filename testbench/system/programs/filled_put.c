#include "check.h"

/* The RTL that the tests break spoils this very data, however often it is sent. So nobody waits. */
CASE(a_put_of_one_byte_over_and_over_arrives_whole) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_CT_COMM), PTL_PRIORITY_LIST, 0);
  memset(local, 0xa5, kBytes);
  barrier();
  for (int i = 0; rank == 0 && i < 4; ++i) {
    OK(PtlPut(md, 0, kBytes, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0));
  }
  usleep(5);
  if (rank == 0) return;
  expect_count(ct, 4, 0);
  EXPECT(memcmp(window, local, kBytes), 0);
}
