/* Atomics between two ranks. The unit tests cover each operation on each type. */
#include <complex.h>

#include "check.h"

enum { kBoth = PTL_ME_OP_PUT | PTL_ME_OP_GET, kPlain = PTL_MD_EVENT_SEND_DISABLE };

static void expose(void* start, ptl_size_t length, unsigned options) {
  ptl_me_t me = entry(0, options);
  me.start = start;
  me.length = length;
  append(me, PTL_PRIORITY_LIST, 0);
  barrier();
}

CASE(an_atomic_combines_a_vector_and_says_how) {
  static double values[64];
  open_ni(NULL);
  for (int i = 0; i < 64; ++i) values[i] = rank == 0 ? 0.5 : i;
  expose(values, sizeof(values), PTL_ME_OP_PUT);
  if (rank == 0) {
    const ptl_handle_md_t source = bind_md(values, sizeof(values), 0);
    OK(PtlAtomic(source, 0, sizeof(values), PTL_ACK_REQ, to(1), kPt, 0, 16, NULL, 9, PTL_PROD,
                 PTL_DOUBLE));
    next_event(PTL_EVENT_SEND);
    EXPECT(next_event(PTL_EVENT_ACK).mlength, sizeof(values) - 16);
    return;
  }
  const ptl_event_t event = next_event(PTL_EVENT_ATOMIC);
  EXPECT(event.atomic_operation, PTL_PROD);
  EXPECT(event.atomic_type, PTL_DOUBLE);
  EXPECT(event.hdr_data, 9);
  OK(PtlAtomicSync());
  for (int i = 0; i < 64; ++i) EXPECT(values[i] * 2, i < 2 ? 2 * i : i);
}

CASE(a_fetch_gives_the_old_value_and_needs_both_permissions) {
  static int32_t value = 40;
  int32_t mine[2] = {2, 0};
  open_ni(NULL);
  append(entry(1, PTL_ME_OP_PUT), PTL_PRIORITY_LIST, 0);
  expose(&value, sizeof(value), kBoth);
  if (rank == 1) {
    next_event(PTL_EVENT_FETCH_ATOMIC);
    EXPECT(value, 42);
    return;
  }
  const ptl_handle_md_t both = bind_md(mine, sizeof(mine), 0);
  for (ptl_match_bits_t bits = 0; bits < 2; ++bits) {
    OK(PtlFetchAtomic(both, 4, both, 0, 4, to(1), kPt, bits, 0, NULL, 0, PTL_SUM, PTL_INT32_T));
    next_event(PTL_EVENT_SEND);
    EXPECT(next_event(PTL_EVENT_REPLY).ni_fail_type, bits == 0 ? PTL_NI_OK : PTL_NI_OP_VIOLATION);
    EXPECT(mine[1], 40);
  }
}

CASE(a_triggered_swap_takes_its_operand_at_once_and_its_source_when_it_starts) {
  static long double complex value = 1 + 2 * I;
  static long double complex mine[2];
  long double complex operand = 1 + 2 * I;
  open_ni(NULL);
  expose(&value, sizeof(value), kBoth);
  if (rank == 1) {
    next_event(PTL_EVENT_FETCH_ATOMIC);
    EXPECT(value == 7 * I, 1);
    return;
  }
  const ptl_handle_md_t both = bind_md(mine, sizeof(mine), kPlain);
  OK(PtlTriggeredSwap(both, sizeof(value), both, 0, sizeof(value), to(1), kPt, 0, 0, NULL, 0,
                      &operand, PTL_CSWAP, PTL_LONG_DOUBLE_COMPLEX, ct, 1));
  memset(&operand, 0, sizeof(operand));
  mine[0] = 7 * I;
  OK(PtlCTInc(ct, (ptl_ct_event_t){1, 0}));
  next_event(PTL_EVENT_REPLY);
  EXPECT(mine[1] == 1 + 2 * I, 1);
}

CASE(an_atomic_that_makes_no_sense_is_refused) {
  const int64_t operand = 0;
  open_ni(NULL);
#define ATOMIC(length, op, type) \
  PtlAtomic(md, 0, length, PTL_NO_ACK_REQ, to(1), kPt, 0, 0, NULL, 0, op, type)
#define SWAP(offset, length, operand, op) \
  PtlSwap(md, offset, md, 0, length, to(1), kPt, 0, 0, NULL, 0, operand, op, PTL_INT64_T)
  EXPECT(ATOMIC(8, PTL_BOR, PTL_DOUBLE), PTL_ARG_INVALID);
  EXPECT(ATOMIC(8, PTL_MIN, PTL_FLOAT_COMPLEX), PTL_ARG_INVALID);
  EXPECT(ATOMIC(8, PTL_SWAP, PTL_INT64_T), PTL_ARG_INVALID);
  EXPECT(ATOMIC(8, PTL_SUM, PTL_DATATYPE_LAST), PTL_ARG_INVALID);
  EXPECT(ATOMIC(520, PTL_SUM, PTL_INT64_T), PTL_ARG_INVALID);
  EXPECT(SWAP(64, 8, &operand, PTL_SUM), PTL_ARG_INVALID);
  EXPECT(SWAP(64, 16, &operand, PTL_CSWAP), PTL_ARG_INVALID);
  EXPECT(SWAP(64, 8, NULL, PTL_MSWAP), PTL_ARG_INVALID);
  EXPECT(SWAP(kBytes - 4, 8, NULL, PTL_SWAP), PTL_ARG_INVALID);
  OK(SWAP(64, 16, NULL, PTL_SWAP));
}
