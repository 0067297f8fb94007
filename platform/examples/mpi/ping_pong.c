// Pairs of ranks send messages back and forth, from 1 byte to 256 KiB, and change them on the way.
// As in the other examples, answers go to standard output and times to standard error.

#include <mpi.h>
#include <stdio.h>

enum { kLongest = 256 * 1024, kRounds = 4 };

static unsigned char message[kLongest];

static void receive_and_change(int size, int peer) {
  MPI_Recv(message, size, MPI_BYTE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (int i = 0; i < size; ++i) ++message[i];
}

int main(int argc, char** argv) {
  int rank = 0;
  int ranks = 0;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const int peer = rank ^ 1;
  const int serves = rank < peer && peer < ranks;
  long all_wrong = 0;

  for (int size = 1; size <= kLongest; size *= 8) {
    for (int i = 0; i < size; ++i) message[i] = (unsigned char)(i * 7 + rank);
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    for (int round = 0; round < kRounds && peer < ranks; ++round) {
      if (!serves) receive_and_change(size, peer);
      MPI_Send(message, size, MPI_BYTE, peer, 0, MPI_COMM_WORLD);
      if (serves) receive_and_change(size, peer);
    }
    const double one_way = (MPI_Wtime() - start) / (2 * kRounds);

    long mine[2] = {0, 0};  // The sum of the bytes, and how many are wrong.
    for (int i = 0; i < size && serves; ++i) {
      mine[0] += message[i];
      mine[1] += message[i] != (unsigned char)(i * 7 + rank + 2 * kRounds);
    }
    long all[2];
    MPI_Allreduce(mine, all, 2, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
    all_wrong += all[1];
    if (rank != 0) continue;
    printf("%6d bytes: sum %ld, %ld wrong\n", size, all[0], all[1]);
    fprintf(stderr, "%6d bytes: %.3f us one way\n", size, one_way * 1e6);
  }
  MPI_Finalize();
  return all_wrong != 0;
}
