/* Each collective has one match entry over its buffer, matched by its place in the group's order,
 * and one counter of arrivals, which triggers all that the rank sends up and down a tree.
 *
 * Data goes only to a rank that has said, with an empty message, that its entry is there. Empty
 * messages need no such leave: one that comes early waits as an unexpected header, and is counted
 * when the entry is appended. So a rank that runs ahead disturbs nobody. */

#include <star_collectives.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define TRY(call)                        \
  do {                                   \
    const int tried = (call);            \
    if (tried != PTL_OK) return (tried); \
  } while (0)

enum { kFanOut = 4 };
enum { kArrivals, kAcks, kCounters };

struct star_group {
  ptl_handle_ni_t ni;
  ptl_ni_limits_t limits;
  ptl_handle_eq_t links;
  ptl_pt_index_t pt;
  ptl_handle_me_t early; /* The overflow entry. */
  ptl_size_t rank;
  ptl_size_t size;
  ptl_match_bits_t started;
  ptl_size_t requests;
};

/* A rank's neighbours. */
typedef struct {
  ptl_rank_t ranks[kFanOut];
  ptl_size_t count;
} peers_t;

struct star_request {
  star_group_t* group;
  peers_t parent; /* None at the root. */
  peers_t children;
  void* buffer;
  ptl_size_t bytes;
  ptl_handle_md_t md;
  ptl_handle_me_t me;
  ptl_handle_ct_t counters[kCounters];
  ptl_size_t due[kCounters]; /* The counts once all that has been planned so far has happened. */
};

typedef struct {
  const void* source;
  ptl_op_t op;
  ptl_datatype_t type;
} reduction_t;

/* The operations that suit a type are a range, since the logical and bitwise ones come last. */
static const struct {
  ptl_size_t bytes;
  ptl_op_t first;
  ptl_op_t last;
} kTypes[PTL_DATATYPE_LAST] = {
    [PTL_INT8_T] = {1, PTL_MIN, PTL_BXOR},
    [PTL_UINT8_T] = {1, PTL_MIN, PTL_BXOR},
    [PTL_INT16_T] = {2, PTL_MIN, PTL_BXOR},
    [PTL_UINT16_T] = {2, PTL_MIN, PTL_BXOR},
    [PTL_INT32_T] = {4, PTL_MIN, PTL_BXOR},
    [PTL_UINT32_T] = {4, PTL_MIN, PTL_BXOR},
    [PTL_INT64_T] = {8, PTL_MIN, PTL_BXOR},
    [PTL_UINT64_T] = {8, PTL_MIN, PTL_BXOR},
    [PTL_FLOAT] = {sizeof(float), PTL_MIN, PTL_PROD},
    [PTL_DOUBLE] = {sizeof(double), PTL_MIN, PTL_PROD},
    [PTL_LONG_DOUBLE] = {sizeof(long double), PTL_MIN, PTL_PROD},
    [PTL_FLOAT_COMPLEX] = {2 * sizeof(float), PTL_SUM, PTL_PROD},
    [PTL_DOUBLE_COMPLEX] = {2 * sizeof(double), PTL_SUM, PTL_PROD},
    [PTL_LONG_DOUBLE_COMPLEX] = {2 * sizeof(long double), PTL_SUM, PTL_PROD},
};

static ptl_size_t least(ptl_size_t a, ptl_size_t b) { return a < b ? a : b; }

/* The most whole elements that one atomic operation carries. */
static ptl_size_t piece_count(const star_group_t* group, ptl_datatype_t type) {
  return group->limits.max_atomic_size / kTypes[type].bytes;
}

/* Returns once the entry is linked. A message that is too long for it fails at its sender. */
static int append(const star_group_t* group, ptl_me_t me, ptl_list_t list,
                  ptl_handle_me_t* handle) {
  ptl_event_t link;
  me.uid = PTL_UID_ANY;
  me.match_id.rank = PTL_RANK_ANY;
  me.options |=
      PTL_ME_OP_PUT | PTL_ME_NO_TRUNCATE | PTL_ME_EVENT_COMM_DISABLE | PTL_ME_EVENT_OVER_DISABLE;
  TRY(PtlMEAppend(group->ni, group->pt, &me, list, NULL, handle));
  return PtlEQWait(group->links, &link);
}

static int join(star_group_t* group, ptl_pt_index_t pt) {
  ptl_process_t self;
  TRY(PtlNIInit(PTL_IFACE_DEFAULT, PTL_NI_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, NULL,
                &group->limits, &group->ni));
  TRY(PtlGetId(group->ni, &self));
  group->rank = self.rank;
  if (group->rank >= group->size) return PTL_ARG_INVALID;
  TRY(PtlEQAlloc(group->ni, 1, &group->links));
  TRY(PtlPTAlloc(group->ni, 0, group->links, pt, &group->pt));
  const ptl_me_t any = {.ct_handle = PTL_CT_NONE, .ignore_bits = ~(ptl_match_bits_t)0};
  return append(group, any, PTL_OVERFLOW_LIST, &group->early);
}

int star_group_open(ptl_rank_t size, ptl_pt_index_t pt, star_group_t** group) {
  if (group == NULL || pt == PTL_PT_ANY) return PTL_ARG_INVALID;
  star_group_t* made = malloc(sizeof(*made));
  if (made == NULL) return PTL_NO_SPACE;
  *made = (star_group_t){.ni = PTL_INVALID_HANDLE,
                         .links = PTL_INVALID_HANDLE,
                         .pt = PTL_PT_ANY,
                         .early = PTL_INVALID_HANDLE,
                         .size = size};
  const int status = join(made, pt);
  if (status == PTL_OK) {
    *group = made;
  } else {
    star_group_close(made);
  }
  return status;
}

/* Here and in release(), Portals refuses the handles of what was never allocated. */
int star_group_close(star_group_t* group) {
  if (group == NULL) return PTL_ARG_INVALID;
  if (group->requests != 0 || PtlMEUnlink(group->early) == PTL_IN_USE) return PTL_IN_USE;
  PtlPTFree(group->ni, group->pt);
  PtlEQFree(group->links);
  PtlNIFini(group->ni);
  free(group);
  return PTL_OK;
}

static void release(star_request_t* request) {
  PtlCTCancelTriggered(request->counters[kArrivals]);
  while (PtlMEUnlink(request->me) == PTL_IN_USE) continue;
  PtlMDRelease(request->md);
  for (int i = 0; i < kCounters; ++i) PtlCTFree(request->counters[i]);
  --request->group->requests;
  free(request);
}

/* Ranks fill the tree level by level, counting on from the root. */
static void find_neighbours(star_request_t* request, ptl_rank_t root) {
  const ptl_size_t size = request->group->size;
  const ptl_size_t place = (request->group->rank + size - root) % size;
  if (place != 0) request->parent = (peers_t){{((place - 1) / kFanOut + root) % size}, 1};
  peers_t* children = &request->children;
  for (ptl_size_t child = place * kFanOut + 1; child < size && children->count < kFanOut; ++child) {
    children->ranks[children->count++] = (child + root) % size;
  }
}

/* Puts the buffer's first `bytes` to each peer, once all that is due so far has arrived. */
static int plan_puts(star_request_t* request, const peers_t* peers, ptl_size_t bytes) {
  const star_group_t* group = request->group;
  for (ptl_size_t i = 0; i < peers->count; ++i, ++request->due[kAcks]) {
    TRY(PtlTriggeredPut(request->md, 0, bytes, PTL_CT_ACK_REQ,
                        (ptl_process_t){.rank = peers->ranks[i]}, group->pt, group->started, 0,
                        NULL, 0, request->counters[kArrivals], request->due[kArrivals]));
  }
  return PTL_OK;
}

/* Waits for the children's pieces and the parent's leave, then folds the buffer into the
 * parent's. */
static int plan_reduction(star_request_t* request, const reduction_t* reduction) {
  const star_group_t* group = request->group;
  const ptl_size_t piece = piece_count(group, reduction->type) * kTypes[reduction->type].bytes;
  const ptl_size_t pieces = (request->bytes + piece - 1) / piece;
  TRY(plan_puts(request, &request->children, 0));
  request->due[kArrivals] += request->children.count * pieces + request->parent.count;
  if (request->parent.count == 0) return PTL_OK;
  for (ptl_size_t at = 0; at < request->bytes; at += piece, ++request->due[kAcks]) {
    TRY(PtlTriggeredAtomic(request->md, at, least(piece, request->bytes - at), PTL_CT_ACK_REQ,
                           (ptl_process_t){.rank = request->parent.ranks[0]}, group->pt,
                           group->started, at, NULL, 0, reduction->op, reduction->type,
                           request->counters[kArrivals], request->due[kArrivals]));
  }
  return PTL_OK;
}

/* The way up of a barrier, or of a broadcast. In a broadcast a rank speaks only for itself. */
static int plan_report(star_request_t* request) {
  const bool is_barrier = request->bytes == 0;
  if (!is_barrier) TRY(plan_puts(request, &request->parent, 0));
  request->due[kArrivals] += request->children.count;
  return is_barrier ? plan_puts(request, &request->parent, 0) : PTL_OK;
}

/* The first arrival is the host's own, and comes last here: until then all can be taken back. */
static int launch(star_request_t* request, const reduction_t* reduction) {
  star_group_t* group = request->group;
  for (int i = 0; i < kCounters; ++i) TRY(PtlCTAlloc(group->ni, &request->counters[i]));
  const ptl_md_t md = {request->buffer, request->bytes, PTL_MD_EVENT_CT_ACK, PTL_EQ_NONE,
                       request->counters[kAcks]};
  TRY(PtlMDBind(group->ni, &md, &request->md));

  request->due[kArrivals] = 1;
  TRY(reduction != NULL ? plan_reduction(request, reduction) : plan_report(request));
  request->due[kArrivals] += request->parent.count;
  TRY(plan_puts(request, &request->children, request->bytes));

  const ptl_me_t me = {.start = request->buffer,
                       .length = request->bytes,
                       .ct_handle = request->counters[kArrivals],
                       .options = PTL_ME_EVENT_CT_COMM | PTL_ME_EVENT_CT_OVERFLOW,
                       .match_bits = group->started};
  TRY(append(group, me, PTL_PRIORITY_LIST, &request->me));
  if (reduction != NULL) memmove(request->buffer, reduction->source, request->bytes);
  ++group->started;
  return PtlCTInc(request->counters[kArrivals], (ptl_ct_event_t){1, 0});
}

static int start(star_group_t* group, void* buffer, ptl_size_t bytes, ptl_rank_t root,
                 const reduction_t* reduction, star_request_t** request) {
  if (group == NULL || request == NULL || root >= group->size ||
      bytes > group->limits.max_msg_size || (buffer == NULL && bytes != 0)) {
    return PTL_ARG_INVALID;
  }
  star_request_t* made = malloc(sizeof(*made));
  if (made == NULL) return PTL_NO_SPACE;
  *made = (star_request_t){.group = group,
                           .buffer = buffer,
                           .bytes = bytes,
                           .md = PTL_INVALID_HANDLE,
                           .me = PTL_INVALID_HANDLE,
                           .counters = {PTL_INVALID_HANDLE, PTL_INVALID_HANDLE}};
  ++group->requests;
  find_neighbours(made, root);
  const int status = launch(made, reduction);
  if (status == PTL_OK) {
    *request = made;
  } else {
    release(made);
  }
  return status;
}

int star_barrier_start(star_group_t* group, star_request_t** request) {
  return start(group, NULL, 0, 0, NULL, request);
}

int star_broadcast_start(star_group_t* group, void* buffer, ptl_size_t bytes, ptl_rank_t root,
                         star_request_t** request) {
  return start(group, buffer, bytes, root, NULL, request);
}

/* The bound is that of the busiest place in a tree, so that all ranks refuse alike. */
ptl_size_t star_allreduce_max_count(const star_group_t* group, ptl_datatype_t type) {
  if (group == NULL || type >= PTL_DATATYPE_LAST) return 0;
  const int pieces = group->limits.max_triggered_ops - 2 * kFanOut;
  if (pieces <= 0) return 0;
  return least(pieces * piece_count(group, type), group->limits.max_msg_size / kTypes[type].bytes);
}

int star_allreduce_start(star_group_t* group, const void* source, void* result, ptl_size_t count,
                         ptl_op_t op, ptl_datatype_t type, star_request_t** request) {
  if (type >= PTL_DATATYPE_LAST || op < kTypes[type].first || op > kTypes[type].last ||
      count > star_allreduce_max_count(group, type) || (source == NULL && count != 0)) {
    return PTL_ARG_INVALID;
  }
  const reduction_t reduction = {source, op, type};
  return start(group, result, count * kTypes[type].bytes, 0, count != 0 ? &reduction : NULL,
               request);
}

/* Watches both counters, since a failure on one can leave the other short for ever. */
static int finish(const star_request_t* request) {
  ptl_ct_event_t count;
  unsigned first = 0;
  TRY(PtlCTPoll(request->counters, request->due, kCounters, PTL_TIME_FOREVER, &count, &first));
  if (count.failure == 0) {
    TRY(PtlCTWait(request->counters[1 - first], request->due[1 - first], &count));
  }
  return count.failure == 0 ? PtlAtomicSync() : PTL_FAIL;
}

int star_wait(star_request_t* request) {
  if (request == NULL) return PTL_ARG_INVALID;
  const int status = finish(request);
  release(request);
  return status;
}
