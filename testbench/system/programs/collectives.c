/* The offloaded collectives. These cases work on any number of ranks. */

#include <complex.h>
#include <star_collectives.h>

#include "check.h"

enum { kGroupPt = kPt + 1 };

static star_group_t* group;
static star_request_t* request;

static void join(const ptl_ni_limits_t* limits) {
  open_ni(limits);
  OK(star_group_open(size, kGroupPt, &group));
  barrier();
}

static void leave(void) { OK(star_group_close(group)); }

/* This rank's share of a sum; `salt` tells one sum from another. */
static int64_t* terms(size_t count, int salt) {
  int64_t* values = calloc(count, sizeof(*values));
  for (size_t i = 0; i < count; ++i) values[i] = (int64_t)(i + 1 + salt) * (rank + 1);
  return values;
}

static int start_sum(int64_t* values, size_t count, star_request_t** sum) {
  return star_allreduce_start(group, values, values, count, PTL_SUM, PTL_INT64_T, sum);
}

static void expect_sum_and_free(int64_t* values, size_t count, int salt) {
  for (size_t i = 0; i < count; ++i) EXPECT(values[i], (i + 1 + salt) * size * (size + 1) / 2);
  free(values);
}

static void sum(size_t count, int salt) {
  int64_t* values = terms(count, salt);
  OK(start_sum(values, count, &request));
  OK(star_wait(request));
  expect_sum_and_free(values, count, salt);
}

static void reduce(const void* source, void* result, ptl_op_t op, ptl_datatype_t type) {
  OK(star_allreduce_start(group, source, result, 1, op, type, &request));
  OK(star_wait(request));
}

static void broadcast(size_t bytes, int root) {
  unsigned char* buffer = calloc(bytes + 1, 1);
  for (size_t i = 0; i < bytes && rank == root; ++i) buffer[i] = pattern(root, i);
  OK(star_broadcast_start(group, buffer, bytes, root, &request));
  OK(star_wait(request));
  expect_pattern(buffer, root, 0, bytes);
  EXPECT(buffer[bytes], 0);
  memset(buffer, 0, bytes); /* Harms the others if the wait ended too soon. */
  free(buffer);
}

static void sleep_until(uint64_t ns) {
  EXPECT(now_ns() < ns, 1);
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &(struct timespec){0, (long)ns}, NULL);
}

/* The last rank to start does so when the others are already asleep, and the result is read before
 * any rank makes another call. */
CASE(an_allreduce_completes_while_every_host_sleeps) {
  enum { kCount = 1000 };
  join(NULL);
  int64_t* values = terms(kCount, 0);
  if (rank == size - 1) sleep_until(100000);
  OK(start_sum(values, kCount, &request));
  if (rank != size - 1) EXPECT(now_ns() < 100000, 1);
  if (size > 1) EXPECT(values[0] < size * (size + 1) / 2, 1);
  sleep_until(1000000);
  expect_sum_and_free(values, kCount, 0);
  sleep_until(2000000);
  OK(star_wait(request));
  leave();
}

CASE(a_barrier_holds_everyone_until_the_last_has_come) {
  join(NULL);
  for (int late = 0; late < size; ++late) {
    const uint64_t arrival = (late + 1) * 100000ULL;
    if (rank == late) sleep_until(arrival);
    OK(star_barrier_start(group, &request));
    OK(star_wait(request));
    EXPECT(now_ns() > arrival, 1);
  }
  leave();
}

CASE(a_broadcast_comes_from_any_root) {
  static const size_t kLengths[] = {1, 70001, 0, 65};
  join(NULL);
  for (int i = 0; i < size + 3; ++i) broadcast(kLengths[i % 4], i % size);
  leave();
}

CASE(an_allreduce_takes_other_operations_and_types) {
  join(NULL);
  const int8_t small = (int8_t)-rank;
  int8_t lowest = 1;
  reduce(&small, &lowest, PTL_MIN, PTL_INT8_T);
  EXPECT(lowest, 1 - size);
  const float half = (float)rank / 2;
  float highest = -1;
  reduce(&half, &highest, PTL_MAX, PTL_FLOAT);
  EXPECT(highest * 2, size - 1);
  uint64_t bits = 1ULL << rank;
  reduce(&bits, &bits, PTL_BXOR, PTL_UINT64_T);
  EXPECT(bits, UINT64_MAX >> (64 - size));
  const long double complex turn = I;
  long double complex product = 0;
  reduce(&turn, &product, PTL_PROD, PTL_LONG_DOUBLE_COMPLEX);
  for (int i = 0; i < size; ++i) product *= -I;
  EXPECT(product == 1, 1);
  reduce(&bits, &bits, PTL_LAND, PTL_UINT64_T);
  EXPECT(bits, 1);
  OK(star_allreduce_start(group, NULL, NULL, 0, PTL_SUM, PTL_DOUBLE, &request));
  OK(star_wait(request));
  leave();
}

CASE(collectives_follow_each_other_while_ranks_dawdle) {
  join(NULL);
  for (int round = 0; round < 24; ++round) {
    if ((rank + round) % 5 == 0) usleep(1 + round);
    broadcast(100 + round, round % size);
    if ((rank * 3 + round) % 7 == 0) usleep(20);
    sum(1 + round * 9, round);
  }
  leave();
}

CASE(a_rank_may_start_many_collectives_before_another_starts_one) {
  enum { kMany = 12, kCount = 70 };
  int64_t* values[kMany];
  star_request_t* sums[kMany];
  star_request_t* barriers[kMany];
  join(NULL);
  if (rank % 2 == 1) usleep(500);
  for (int i = 0; i < kMany; ++i) {
    values[i] = terms(kCount, i);
    OK(start_sum(values[i], kCount, &sums[i]));
    OK(star_barrier_start(group, &barriers[i]));
  }
  EXPECT(star_group_close(group), PTL_IN_USE);
  for (int i = kMany - 1; i >= 0; --i) {
    OK(star_wait(sums[i]));
    expect_sum_and_free(values[i], kCount, i);
    OK(star_wait(barriers[i]));
  }
  leave();
}

CASE(the_longest_allreduce_works_and_a_longer_one_is_refused) {
  join(size > 6 ? &(ptl_ni_limits_t){.max_triggered_ops = 20} : NULL);
  const size_t most = star_allreduce_max_count(group, PTL_INT64_T);
  int64_t unread = 0;
  EXPECT(start_sum(&unread, most + 1, &request), PTL_ARG_INVALID);
  sum(most, 0);
  leave();
}

CASE(a_collective_that_finds_no_room_can_be_started_again) {
  enum { kRoom = 16, kCount = 200 };
  join(&(ptl_ni_limits_t){.max_triggered_ops = kRoom, .max_atomic_size = 256});
  int64_t* values = terms(kCount, 0);
  if (rank == 1) {
    for (int i = 0; i < kRoom - 3; ++i) OK(PtlTriggeredCTInc(ct, (ptl_ct_event_t){1, 0}, ct, 1));
    usleep(50);
    EXPECT(start_sum(values, kCount, &request), PTL_NO_SPACE);
    OK(PtlCTCancelTriggered(ct));
  }
  OK(start_sum(values, kCount, &request));
  OK(star_wait(request));
  expect_sum_and_free(values, kCount, 0);
  leave();
}

CASE(collectives_refuse_bad_arguments) {
  star_group_t* other = NULL;
  double value = 0;
  join(NULL);
  EXPECT(star_group_open(size, kGroupPt, &other), PTL_PT_IN_USE);
  EXPECT(star_group_open(rank, kGroupPt + 1, &other), PTL_ARG_INVALID);
  EXPECT(star_broadcast_start(group, &value, 8, size, &request), PTL_ARG_INVALID);
  EXPECT(star_broadcast_start(group, &value, PTL_SIZE_MAX, 0, &request), PTL_ARG_INVALID);
  EXPECT(star_broadcast_start(group, NULL, 8, 0, &request), PTL_ARG_INVALID);
  const int bad[][2] = {{PTL_BOR, PTL_DOUBLE},
                        {PTL_MAX, PTL_FLOAT_COMPLEX},
                        {PTL_SWAP, PTL_INT64_T},
                        {PTL_DIFF, PTL_INT64_T},
                        {PTL_SUM, PTL_DATATYPE_LAST}};
  for (size_t i = 0; i < sizeof(bad) / sizeof(*bad); ++i) {
    EXPECT(star_allreduce_start(group, &value, &value, 1, bad[i][0], bad[i][1], &request),
           PTL_ARG_INVALID);
  }
  sum(1, 0);
  leave();
}

CASE(a_collective_fails_if_a_neighbour_has_not_joined) {
  if (rank == 0) {
    open_ni(NULL);
  } else {
    OK(star_group_open(size, kGroupPt, &group));
  }
  barrier();
  if (rank != 1) return;
  OK(star_broadcast_start(group, window, 8, 0, &request));
  EXPECT(star_wait(request), PTL_FAIL);
  leave();
}
