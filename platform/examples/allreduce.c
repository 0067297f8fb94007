/* Rank 0 broadcasts a number of steps, and the ranks share the sum that gives pi. The NICs add up
 * the parts while every host sleeps.
 *
 *   starvp-cc allreduce.c -o allreduce && starvp run yaml/tree8.yaml -- ./allreduce */

#include <star_collectives.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include <pmi.h>
#include <portals4.h>

static void check(int status, const char* what) {
  if (status == 0) return;
  fprintf(stderr, "%s failed with %d\n", what, status);
  exit(EXIT_FAILURE);
}

int main(void) {
  int spawned = 0;
  int rank = 0;
  int size = 0;
  check(PMI_Init(&spawned) || PMI_Get_rank(&rank) || PMI_Get_size(&size), "PMI");

  star_group_t* group = NULL;
  star_request_t* request = NULL;
  check(PtlInit(), "PtlInit");
  check(star_group_open(size, 0, &group), "joining");
  check(PMI_Barrier(), "PMI");

  int steps = rank == 0 ? 100000 : 0;
  check(star_broadcast_start(group, &steps, sizeof(steps), 0, &request), "the broadcast");
  check(star_wait(request), "the broadcast");

  double part = 0;
  for (int step = rank; step < steps; step += size) {
    const double x = (step + 0.5) / steps;
    part += 4 / (1 + x * x) / steps;
  }
  double pi = 0;
  check(star_allreduce_start(group, &part, &pi, 1, PTL_SUM, PTL_DOUBLE, &request), "the allreduce");
  usleep(100);
  /* A real program would wait before it looked. This shows that the wait has nothing left to do. */
  printf("rank %d woke to find %.9f\n", rank, pi);
  check(star_wait(request), "the allreduce");

  check(star_barrier_start(group, &request), "the barrier");
  check(star_wait(request), "the barrier");
  check(star_group_close(group), "leaving");
  PtlFini();
  return PMI_Finalize();
}
