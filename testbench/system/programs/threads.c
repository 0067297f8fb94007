/* Several threads in a rank, and PtlAbort. */

#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "check.h"

enum { kThreads = 6, kPuts = 60, kSecond = 1000000000 };

static pthread_t threads[kThreads];
static int statuses[kThreads];
static atomic_int seen[kPuts];
static atomic_int done;
static sem_t handed;

static void open_window(void) {
  open_ni(NULL);
  append(entry(0, PTL_ME_OP_PUT | PTL_ME_EVENT_CT_COMM), PTL_PRIORITY_LIST, 0);
  barrier();
}

static void put(ptl_hdr_data_t tag) {
  OK(PtlPut(md, 0, 8, PTL_NO_ACK_REQ, to(1 - rank), kPt, 0, 0, NULL, tag));
}

/* Each thread is given its place in `statuses`. */
static void start(int count, void* (*run)(void*)) {
  for (int i = 0; i < count; ++i) OK(pthread_create(&threads[i], NULL, run, &statuses[i]));
}

static void join(int count) {
  for (int i = 0; i < count; ++i) OK(pthread_join(threads[i], NULL));
}

static int index_of(void* status) { return (int)((int*)status - statuses); }

/* Even threads wait for `eq` and odd ones for `ct`, by each kind of call. */
static void* wait_in_vain(void* status) {
  ptl_event_t event;
  ptl_ct_event_t count;
  unsigned which = 0;
  const ptl_size_t tests[] = {1, 1};
  const ptl_handle_ct_t cts[] = {md_ct, ct};
  const int index = index_of(status);
  const ptl_time_t timeout = index < 4 ? 3600000 : 0;
  int result = PTL_EQ_EMPTY;
  while (result == PTL_EQ_EMPTY || result == PTL_CT_NONE_REACHED) {
    if (index < 2) {
      result = index == 0 ? PtlEQWait(eq, &event) : PtlCTWait(ct, 1, &count);
    } else if (index % 2 == 0) {
      result = PtlEQPoll(&eq, 1, timeout, &event, &which);
    } else {
      result = PtlCTPoll(cts, tests, 2, timeout, &count, &which);
    }
  }
  statuses[index] = result;
  return NULL;
}

static void* take_events(void* status) {
  ptl_event_t event;
  unsigned which = 0;
  int result = PTL_OK;
  while (result != PTL_ABORTED) {
    result =
        index_of(status) % 3 != 0 ? PtlEQWait(eq, &event) : PtlEQPoll(&eq, 1, 0, &event, &which);
    if (result == PTL_OK) ++seen[event.hdr_data];
  }
  return NULL;
}

static void* put_a_share(void* status) {
  for (int tag = index_of(status); tag < kPuts; tag += kThreads) {
    put(tag);
    usleep(tag % 2);
  }
  return NULL;
}

CASE(each_event_goes_to_one_thread) {
  open_window();
  start(kThreads, rank == 0 ? put_a_share : take_events);
  if (rank == 1) {
    wait_for(ct, kPuts);
    usleep(1);
    PtlAbort();
  }
  join(kThreads);
  for (int tag = 0; tag < kPuts; ++tag) EXPECT(seen[tag], rank);
}

CASE(abort_ends_every_wait_until_the_last_fini) {
  ptl_event_t event;
  ptl_ct_event_t count;
  open_window();
  start(kThreads, wait_in_vain);
  usleep(3);
  PtlAbort();
  join(kThreads);
  for (int i = 0; i < kThreads; ++i) EXPECT(statuses[i], PTL_ABORTED);
  put(0);
  usleep(20);
  EXPECT(PtlEQWait(eq, &event), PTL_ABORTED);
  EXPECT(PtlCTWait(ct, 0, &count), PTL_ABORTED);
  barrier();
  expect_count(ct, 1, 0);
  OK(PtlEQGet(eq, &event));
  OK(PtlCTFree(ct));
  EXPECT(PtlCTWait(ct, 0, &count), PTL_ABORTED);
  PtlFini();
  OK(PtlInit());
  open_ni(NULL);
  wait_for(ct, 0);
}

CASE(freeing_an_object_interrupts_the_waits_for_it) {
  ptl_handle_ct_t successor = PTL_CT_NONE;
  open_ni(NULL);
  start(4, wait_in_vain);
  usleep(3);
  OK(PtlCTFree(ct));
  OK(PtlCTAlloc(ni, &successor));
  usleep(3);
  for (int i = 0; i < 4; ++i) EXPECT(statuses[i], i % 2 != 0 ? PTL_INTERRUPTED : PTL_OK);
  if (rank == 0) {
    OK(PtlPTFree(ni, kPt));
    OK(PtlEQFree(eq));
  } else {
    OK(PtlNIFini(ni));
  }
  join(4);
  for (int i = 0; i < 4; ++i) EXPECT(statuses[i], PTL_INTERRUPTED);
}

static void* sleep_for_hours(void* status) {
  wait_for(ct, 0);
  sleep(3600 * (1 + index_of(status)));
  *(int*)status = (int)(now_ns() / kSecond);
  return NULL;
}

CASE(threads_sleep_side_by_side) {
  open_ni(NULL);
  start(kThreads, sleep_for_hours);
  join(kThreads);
  for (int i = 0; i < kThreads; ++i) EXPECT(statuses[i], 3600 * (1 + i));
}

static void* pass_on_an_event(void* unused) {
  next_event(PTL_EVENT_PUT);
  done = 1;
  OK(sem_post(&handed));
  return unused;
}

/* Rank 1 needs time to pass while its main thread blocks, yields and spins. */
CASE(time_passes_while_a_thread_waits_for_another) {
  OK(sem_init(&handed, 0, 0));
  open_window();
  for (int way = 0; way < 3; ++way) {
    if (rank == 0) {
      usleep(20);
      put(0);
    } else {
      done = 0;
      start(1, pass_on_an_event);
      if (way == 0) OK(sem_wait(&handed));
      while (way == 1 && !done) sched_yield();
      while (!done) continue;
      join(1);
    }
    barrier();
  }
}

static void* echo(void* unused) {
  for (int i = 0; i < 3; ++i) put(next_event(PTL_EVENT_PUT).hdr_data + 1);
  return unused;
}

CASE(a_thread_serves_while_another_is_in_a_barrier) {
  open_window();
  if (rank == 1) start(1, echo);
  for (int i = 0; i < 3 && rank == 0; ++i) {
    put(i);
    EXPECT(next_event(PTL_EVENT_PUT).hdr_data, i + 1);
  }
  barrier();
  join(rank);
}

static void* put_in_the_end(void* unused) {
  if (rank == 0) poll(NULL, 0, 50);
  for (volatile long i = 0; rank == 1 && i < 30000000; ++i) continue;
  put(0);
  return unused;
}

CASE(a_thread_that_computes_or_waits_in_real_time_is_no_deadlock) {
  open_window();
  start(1, put_in_the_end);
  next_event(PTL_EVENT_PUT);
  join(1);
}

CASE(a_waiting_thread_can_be_cancelled) {
  open_window();
  start(2, wait_in_vain);
  usleep(3);
  OK(pthread_cancel(threads[0]));
  join(1);
  barrier();
  put(0);
  OK(pthread_join(threads[1], NULL));
  OK(statuses[1]);
  next_event(PTL_EVENT_PUT);
}
