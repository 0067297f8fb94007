// Sums and maxima of vectors over all ranks. Open MPI leaves the short ones to the NICs.

#include <mpi.h>
#include <stdio.h>

enum { kLongest = 4096, kRounds = 3 };

static long mine[kLongest];
static long sums[kLongest];
static long maxima[kLongest];

int main(int argc, char** argv) {
  int rank = 0;
  int ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  long wrong = 0;

  for (int length = 1; length <= kLongest; length *= 8) {
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    for (long round = 0; round < kRounds; ++round) {
      for (int i = 0; i < length; ++i) mine[i] = (rank + i) % ranks * (i + 1L) + round;
      MPI_Allreduce(mine, sums, length, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
      MPI_Allreduce(mine, maxima, length, MPI_LONG, MPI_MAX, MPI_COMM_WORLD);
      for (int i = 0; i < length; ++i) {
        wrong += sums[i] != ranks * (ranks - 1L) / 2 * (i + 1) + ranks * round;
        wrong += maxima[i] != (ranks - 1L) * (i + 1) + round;
      }
    }
    const double each = (MPI_Wtime() - start) / (2 * kRounds);
    if (rank != 0) continue;
    printf("%4d numbers: the last sum is %ld, and %ld were wrong\n", length, sums[length - 1],
           wrong);
    fprintf(stderr, "%4d numbers: %.3f us\n", length, each * 1e6);
  }
  MPI_Finalize();
  return wrong != 0;
}
