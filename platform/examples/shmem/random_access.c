// Each PE makes atomic updates to random words of a table that is spread over all. Afterwards each
// replays every PE's random numbers on its own part, which must bring that back to where it began.

#include <shmem.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { kWords = 1024, kUpdates = 1024 };

static long wrong;  // On PE 0, for all.
static long lock;

static uint64_t next(uint64_t random) {
  return random * 6364136223846793005U + 1442695040888963407U;
}
static int owner_of(uint64_t random) { return (int)((random >> 44) % (uint64_t)shmem_n_pes()); }
static int word_of(uint64_t random) { return (int)((random >> 32) % kWords); }

static double seconds(void) {
  struct timespec now;
  timespec_get(&now, TIME_UTC);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int main(void) {
  shmem_init();
  const int me = shmem_my_pe();
  const int pes = shmem_n_pes();
  uint64_t* table = shmem_calloc(kWords, sizeof(uint64_t));

  const double start = seconds();
  uint64_t random = (uint64_t)me;
  for (int i = 0; i < kUpdates; ++i) {
    random = next(random);
    shmem_uint64_atomic_xor(&table[word_of(random)], random, owner_of(random));
  }
  shmem_barrier_all();
  const double taken = seconds() - start;

  for (int pe = 0; pe < pes; ++pe) {
    random = (uint64_t)pe;
    for (int i = 0; i < kUpdates; ++i) {
      random = next(random);
      if (owner_of(random) == me) table[word_of(random)] ^= random;
    }
  }
  long mine = 0;
  for (int i = 0; i < kWords; ++i) mine += table[i] != 0;
  shmem_set_lock(&lock);
  shmem_long_p(&wrong, shmem_long_g(&wrong, 0) + mine, 0);
  shmem_clear_lock(&lock);
  shmem_barrier_all();

  if (me == 0) {
    printf("%d updates of %d words: %ld wrong\n", pes * kUpdates, pes * kWords, wrong);
    fprintf(stderr, "%.3f billion updates a second\n", pes * kUpdates / taken * 1e-9);
  }
  shmem_free(table);
  shmem_finalize();
  return mine != 0;
}
