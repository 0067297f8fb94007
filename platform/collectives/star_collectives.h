/* A barrier, a broadcast and an allreduce that run in the NICs. Link with -lstar_collectives.
 *
 * A start call waits for no other rank, and the collective then needs nothing more from its host.
 * Every rank starts the same collectives in the same order, with the same lengths, roots and
 * operations. Several may be under way, and be waited for in any order.
 *
 * Calls give Portals return codes. A start that gives PTL_ARG_INVALID or PTL_NO_SPACE has sent
 * nothing and takes no place in the order. One thread at a time may use a group. */
#ifndef STAR_COLLECTIVES_H
#define STAR_COLLECTIVES_H

#include <portals4.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct star_group star_group_t;
typedef struct star_request star_request_t;

/* Joins the group of ranks 0 to `size` - 1 of the matching, logical NI, and takes portal `pt` for
 * it. Call PtlInit first. No rank may start a collective until all have joined. */
int star_group_open(ptl_rank_t size, ptl_pt_index_t pt, star_group_t** group);

/* Gives PTL_IN_USE, and keeps the group, while a request has not been waited for or another rank
 * is known to have started a collective that this one has not. */
int star_group_close(star_group_t* group);

int star_barrier_start(star_group_t* group, star_request_t** request);

/* Copies the root's `buffer` to everyone else's. `bytes` is at most the NI's max_msg_size. */
int star_broadcast_start(star_group_t* group, void* buffer, ptl_size_t bytes, ptl_rank_t root,
                         star_request_t** request);

/* Combines `count` elements of every rank's `source` into every rank's `result`, which may be the
 * same array. `op` is one of PTL_MIN to PTL_BXOR that suits `type`. `source` is free at once. */
int star_allreduce_start(star_group_t* group, const void* source, void* result, ptl_size_t count,
                         ptl_op_t op, ptl_datatype_t type, star_request_t** request);

/* The largest `count` that an allreduce of `type` accepts; 0 for an unknown type. */
ptl_size_t star_allreduce_max_count(const star_group_t* group, ptl_datatype_t type);

/* Blocks until this rank's part is done, frees the request, and gives the buffer back to the host.
 * Gives PTL_FAIL if a message failed; the group is then fit only to be closed. */
int star_wait(star_request_t* request);

#ifdef __cplusplus
}
#endif

#endif /* STAR_COLLECTIVES_H */
