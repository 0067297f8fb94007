/* A tour of the NIC, for two ranks or more: latency, bandwidth, a get, an unexpected message, and
 * a relay of triggered puts. Every byte is checked, and all times are simulated time. */

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <pmi.h>
#include <portals4.h>

#define CHECK(condition)                                                               \
  do {                                                                                 \
    if (!(condition)) {                                                                \
      fprintf(stderr, "rank %d, line %d: not true: %s\n", rank, __LINE__, #condition); \
      exit(EXIT_FAILURE);                                                              \
    }                                                                                  \
  } while (0)

enum { kWords = 1 << 17, kBytes = kWords * sizeof(uint64_t), kRounds = 10, kRelayWords = 512 };
enum { kPortal = 0, kInboxBits = 1, kOutboxBits = 2, kLateBits = 3 };

static int rank;
static int size;
static ptl_handle_ni_t ni;
static ptl_handle_eq_t events;
static ptl_handle_ct_t arrivals; /* Puts that have landed in the inbox. */
static ptl_handle_ct_t done;     /* Acknowledgements and replies. */
static ptl_handle_md_t outbox_md;
static ptl_handle_md_t inbox_md;
static uint64_t outbox[kWords];
static uint64_t inbox[kWords];
static uint64_t overflow[64];

static double now_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static uint64_t word_of(int owner, int index) {
  return ((uint64_t)owner << 32 | (uint64_t)index) * 0x9e3779b97f4a7c15U + 1;
}

static void check_words(const uint64_t* words, int count, int owner) {
  for (int i = 0; i < count; ++i) CHECK(words[i] == word_of(owner, i));
}

static void append(void* start, ptl_size_t length, ptl_handle_ct_t counter, unsigned options,
                   ptl_match_bits_t bits, ptl_list_t list) {
  const ptl_me_t me = {start,
                       length,
                       counter,
                       PTL_UID_ANY,
                       options | PTL_ME_EVENT_LINK_DISABLE,
                       {.rank = PTL_RANK_ANY},
                       bits,
                       0,
                       0};
  ptl_handle_me_t handle = PTL_INVALID_HANDLE;
  CHECK(PtlMEAppend(ni, kPortal, &me, list, NULL, &handle) == PTL_OK);
}

static ptl_handle_md_t bind(void* start) {
  const ptl_md_t md = {start, kBytes, PTL_MD_EVENT_CT_ACK | PTL_MD_EVENT_CT_REPLY, PTL_EQ_NONE,
                       done};
  ptl_handle_md_t handle = PTL_INVALID_HANDLE;
  CHECK(PtlMDBind(ni, &md, &handle) == PTL_OK);
  return handle;
}

static void put(int target, ptl_size_t bytes, ptl_match_bits_t bits, ptl_ack_req_t ack) {
  CHECK(PtlPut(outbox_md, 0, bytes, ack, (ptl_process_t){.rank = target}, kPortal, bits, 0, NULL,
               0) == PTL_OK);
}

static void await(ptl_handle_ct_t counter, ptl_size_t count) {
  ptl_ct_event_t value;
  CHECK(PtlCTWait(counter, count, &value) == PTL_OK && value.failure == 0);
}

/* Starts a stage together, with an empty inbox and the counters at zero. */
static void next_stage(void) {
  CHECK(PMI_Barrier() == PMI_SUCCESS);
  for (int i = 0; i < kWords; ++i) inbox[i] = 0;
  CHECK(PtlCTSet(arrivals, (ptl_ct_event_t){0, 0}) == PTL_OK);
  CHECK(PtlCTSet(done, (ptl_ct_event_t){0, 0}) == PTL_OK);
  CHECK(PMI_Barrier() == PMI_SUCCESS);
}

static void set_up(void) {
  int spawned = 0;
  CHECK(PMI_Init(&spawned) == PMI_SUCCESS);
  CHECK(PMI_Get_rank(&rank) == PMI_SUCCESS && PMI_Get_size(&size) == PMI_SUCCESS && size >= 2);
  for (int i = 0; i < kWords; ++i) outbox[i] = word_of(rank, i);

  ptl_pt_index_t pt = 0;
  CHECK(PtlInit() == PTL_OK);
  CHECK(PtlNIInit(PTL_IFACE_DEFAULT, PTL_NI_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, NULL, NULL,
                  &ni) == PTL_OK);
  CHECK(PtlEQAlloc(ni, 16, &events) == PTL_OK);
  CHECK(PtlCTAlloc(ni, &arrivals) == PTL_OK && PtlCTAlloc(ni, &done) == PTL_OK);
  CHECK(PtlPTAlloc(ni, 0, events, kPortal, &pt) == PTL_OK);
  const unsigned quiet = PTL_ME_EVENT_COMM_DISABLE;
  append(inbox, kBytes, arrivals, PTL_ME_OP_PUT | PTL_ME_EVENT_CT_COMM | quiet, kInboxBits,
         PTL_PRIORITY_LIST);
  append(outbox, kBytes, PTL_CT_NONE, PTL_ME_OP_GET | quiet, kOutboxBits, PTL_PRIORITY_LIST);
  append(overflow, sizeof(overflow), PTL_CT_NONE, PTL_ME_OP_PUT | PTL_ME_MANAGE_LOCAL | quiet,
         kLateBits, PTL_OVERFLOW_LIST);
  outbox_md = bind(outbox);
  inbox_md = bind(inbox);
}

static void ping_pong(int peer) {
  next_stage();
  if (rank != 0 && rank != peer) return;
  const double start = now_ns();
  for (int round = 1; round <= kRounds; ++round) {
    if (rank == 0) put(peer, sizeof(uint64_t), kInboxBits, PTL_NO_ACK_REQ);
    await(arrivals, round);
    if (rank == peer) put(0, sizeof(uint64_t), kInboxBits, PTL_NO_ACK_REQ);
  }
  const double one_way = (now_ns() - start) / (2 * kRounds);
  check_words(inbox, 1, rank == 0 ? peer : 0);
  if (rank == 0) printf("latency, 8 bytes, rank 0 to %d:      %6.1f ns one way\n", peer, one_way);
}

static void stream(int peer, int by_get) {
  next_stage();
  const double start = now_ns();
  if (rank == 0) {
    if (by_get) {
      CHECK(PtlGet(inbox_md, 0, kBytes, (ptl_process_t){.rank = peer}, kPortal, kOutboxBits, 0,
                   NULL) == PTL_OK);
    } else {
      put(peer, kBytes, kInboxBits, PTL_CT_ACK_REQ);
    }
    await(done, 1);
    printf("bandwidth, 1 MiB %s rank %d:  %6.1f GB/s\n", by_get ? "get from" : "put to  ", peer,
           kBytes / (now_ns() - start));
    if (by_get) check_words(inbox, kWords, peer);
  } else if (rank == peer && !by_get) {
    await(arrivals, 1);
    check_words(inbox, kWords, 0);
  }
}

/* Every rank's message arrives before its receiver asks for it. */
static void unexpected(void) {
  next_stage();
  put((rank + 1) % size, sizeof(overflow), kLateBits, PTL_CT_ACK_REQ);
  await(done, 1);
  CHECK(PMI_Barrier() == PMI_SUCCESS);
  append(inbox, kBytes, PTL_CT_NONE, PTL_ME_OP_PUT | PTL_ME_USE_ONCE, kLateBits, PTL_PRIORITY_LIST);
  ptl_event_t event;
  CHECK(PtlEQWait(events, &event) == PTL_OK && event.type == PTL_EVENT_PUT_OVERFLOW);
  CHECK(event.mlength == sizeof(overflow) && (int)event.initiator.rank == (rank + size - 1) % size);
  check_words(event.start, sizeof(overflow) / sizeof(uint64_t), (int)event.initiator.rank);
}

/* The NICs pass rank 0's data round the ring while the other hosts wait in a barrier. */
static void relay(void) {
  const ptl_size_t bytes = kRelayWords * sizeof(uint64_t);
  next_stage();
  if (rank != 0) {
    CHECK(PtlTriggeredPut(inbox_md, 0, bytes, PTL_NO_ACK_REQ,
                          (ptl_process_t){.rank = (rank + 1) % size}, kPortal, kInboxBits, 0, NULL,
                          0, arrivals, 1) == PTL_OK);
  }
  CHECK(PMI_Barrier() == PMI_SUCCESS);
  if (rank == 0) {
    const double start = now_ns();
    put(1, bytes, kInboxBits, PTL_NO_ACK_REQ);
    await(arrivals, 1);
    printf("triggered relay, 4 KiB, %d ranks:    %6.1f ns\n", size, now_ns() - start);
  }
  CHECK(PMI_Barrier() == PMI_SUCCESS);
  check_words(inbox, kRelayWords, 0);
}

int main(void) {
  set_up();
  ping_pong(1);
  if (size > 2) ping_pong(size - 1);
  stream(size - 1, 0);
  stream(size - 1, 1);
  unexpected();
  relay();
  CHECK(PMI_Barrier() == PMI_SUCCESS);
  if (rank == 0) printf("all data checked on %d ranks\n", size);
  PtlFini();
  return PMI_Finalize();
}
