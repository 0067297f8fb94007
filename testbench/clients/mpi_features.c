// Each part of MPI that Open MPI maps to Portals in a way of its own. The argument names one, or
// all are run. It needs an even number of ranks.

#include <mpi.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define WORLD MPI_COMM_WORLD

enum { kLongest = 1 << 17 };

static int rank;
static int ranks;
static int peer;
static int sends;  // Half of the ranks do, to their peers.
static int sent[kLongest];
static int got[kLongest];

static void expect(int holds, const char* condition, int line) {
  if (holds) return;
  fprintf(stderr, "rank %d, line %d: not so: %s\n", rank, line, condition);
  MPI_Abort(WORLD, 1);
}

static void expect_data_of(int source, int length) {
  for (int i = 0; i < length; ++i) EXPECT(got[i] == source * kLongest + i);
  memset(got, 0xff, length * sizeof(int));
}

static int length_of(const MPI_Status* status) {
  int length = 0;
  MPI_Get_count(status, MPI_INT, &length);
  return length;
}

/// Eager and by rendezvous, each before and after its receive. The eager limit is 512 of these.
static void sizes(void) {
  const int lengths[] = {0, 1, 511, 512, 513, kLongest};
  for (int i = 0; i < 12; ++i) {
    const int length = lengths[i / 2];
    MPI_Status status;
    if (sends == i % 2) usleep(100);
    if (sends) MPI_Send(sent, length, MPI_INT, peer, i, WORLD);
    if (!sends) MPI_Recv(got, kLongest, MPI_INT, peer, i, WORLD, &status);
    if (!sends) EXPECT(length_of(&status) == length);
    if (!sends) expect_data_of(peer, length);
    if (sends) MPI_Recv(got, 1, MPI_INT, peer, i, WORLD, &status);
    if (!sends) MPI_Ssend(sent, 1, MPI_INT, peer, i, WORLD);
  }
}

static void probes(void) {
  MPI_Status status;
  MPI_Message message;
  MPI_Request request;
  int flag = 1;
  MPI_Iprobe(peer, 99, WORLD, &flag, &status);
  EXPECT(!flag);
  MPI_Irecv(got, 1, MPI_INT, peer, 99, WORLD, &request);
  MPI_Cancel(&request);
  MPI_Wait(&request, &status);
  MPI_Test_cancelled(&status, &flag);
  EXPECT(flag);
  for (int length = 10; length <= 10000; length *= 1000) {
    if (sends) MPI_Send(sent, length, MPI_INT, peer, 1, WORLD);
    if (sends) continue;
    MPI_Probe(MPI_ANY_SOURCE, 1, WORLD, &status);
    EXPECT(status.MPI_SOURCE == peer && length_of(&status) == length);
    MPI_Mprobe(peer, MPI_ANY_TAG, WORLD, &message, &status);
    MPI_Mrecv(got, length, MPI_INT, &message, &status);
    expect_data_of(peer, length);
  }
}

/// All send 20 messages to rank 0, which takes each one's last first, and then the rest in order.
static void wildcards(void) {
  enum { kEach = 20, kMostRanks = 4096 };
  static int next_tag[kMostRanks];
  for (int tag = 0; tag < kEach && rank != 0; ++tag) MPI_Send(sent, 4, MPI_INT, 0, tag, WORLD);
  for (int i = 0; i < kEach * (ranks - 1) && rank == 0; ++i) {
    MPI_Status status;
    const int tag = i < ranks - 1 ? kEach - 1 : MPI_ANY_TAG;
    MPI_Recv(got, 4, MPI_INT, MPI_ANY_SOURCE, tag, WORLD, &status);
    EXPECT(status.MPI_TAG == (tag == MPI_ANY_TAG ? next_tag[status.MPI_SOURCE]++ : tag));
    expect_data_of(status.MPI_SOURCE, 4);
  }
}

/// More messages than a rank that sleeps has room for, if its overflow buffers are made small.
static void flood(void) {
  enum { kMessages = 3000 };
  if (rank == 0) usleep(2000);
  for (int i = 0; i < kMessages; ++i) {
    if (rank == 1) MPI_Send(&sent[i], 1, MPI_INT, 0, 0, WORLD);
    if (rank == 0) MPI_Recv(&got[i], 1, MPI_INT, 1, 0, WORLD, MPI_STATUS_IGNORE);
  }
  if (rank == 0) expect_data_of(1, kMessages);
  // A recovery needs all ranks, and one that blocks in an offloaded collective takes no part.
  for (int other = 1; other < ranks && rank == 0; ++other) MPI_Send(0, 0, MPI_INT, other, 1, WORLD);
  if (rank != 0) MPI_Recv(0, 0, MPI_INT, 0, 1, WORLD, MPI_STATUS_IGNORE);
}

static void collectives(void) {
  for (int root = 0; root < ranks; root += ranks - 1) {
    for (int length = 1; length <= 10000; length *= 100) {
      MPI_Bcast(rank == root ? sent : got, length, MPI_INT, root, WORLD);
      if (rank != root) expect_data_of(root, length);
      MPI_Reduce(sent, got, length, MPI_INT, MPI_MAX, root, WORLD);
      if (rank == root) expect_data_of(ranks - 1, length);
    }
    MPI_Gather(&rank, 1, MPI_INT, got, 1, MPI_INT, root, WORLD);
    if (rank == root) expect_data_of(0, ranks);
    MPI_Scatter(sent, 2, MPI_INT, got, 2, MPI_INT, root, WORLD);
    EXPECT(got[1] == root * kLongest + 2 * rank + 1);
  }
  MPI_Request request;
  MPI_Iallreduce(sent, got, 8, MPI_INT, MPI_MIN, WORLD, &request);
  MPI_Wait(&request, MPI_STATUS_IGNORE);
  expect_data_of(0, 8);
}

/// Against MPI's own arithmetic, with bytes that carry and have both signs.
static void reductions(void) {
  enum { kBytes = 64 };
  MPI_Datatype types[] = {MPI_SIGNED_CHAR, MPI_UNSIGNED_CHAR, MPI_SHORT, MPI_UNSIGNED_SHORT,
                          MPI_INT,         MPI_UNSIGNED,      MPI_LONG,  MPI_UNSIGNED_LONG,
                          MPI_LONG_LONG,   MPI_UINT64_T};
  MPI_Op operations[] = {MPI_SUM, MPI_PROD, MPI_MIN, MPI_MAX, MPI_BXOR, MPI_LAND};
  for (int i = 0; i < 10 * 6; ++i) {
    long values[kBytes / sizeof(long)];
    long expected[kBytes / sizeof(long)];
    int size = 0;
    MPI_Type_size(types[i / 6], &size);
    if (size < 4 && operations[i % 6] == MPI_SUM) continue;  // With AVX, Open MPI's saturate.
    for (int step = 1; step <= ranks; ++step) {
      const int of = (rank + step) % ranks;
      for (int j = 0; j < kBytes; ++j) ((unsigned char*)values)[j] = (of * 83 + j * 57) | 1;
      if (step == 1) memcpy(expected, values, kBytes);
      if (step > 1)
        MPI_Reduce_local(values, expected, kBytes / size, types[i / 6], operations[i % 6]);
    }
    MPI_Allreduce(MPI_IN_PLACE, values, kBytes / size, types[i / 6], operations[i % 6], WORLD);
    EXPECT(memcmp(values, expected, kBytes) == 0);
  }
}

static void windows(void) {
  static int exposed[1024];
  const int one = 1;
  int old = 0;
  MPI_Win window;
  MPI_Win_create(exposed, sizeof(exposed), sizeof(int), MPI_INFO_NULL, WORLD, &window);
  MPI_Win_fence(0, window);
  MPI_Put(sent, 1000, MPI_INT, peer, 8, 1000, MPI_INT, window);
  MPI_Accumulate(&one, 1, MPI_INT, 0, 0, 1, MPI_INT, MPI_SUM, window);
  MPI_Win_fence(0, window);
  EXPECT(exposed[9] == peer * kLongest + 1 && exposed[0] == (rank == 0 ? ranks : 0));
  MPI_Get(got, 1000, MPI_INT, peer, 8, 1000, MPI_INT, window);
  MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
  expect_data_of(rank, 1000);

  MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, window);
  MPI_Get(&old, 1, MPI_INT, 0, 1, 1, MPI_INT, window);
  MPI_Win_flush(0, window);
  ++old;
  MPI_Put(&old, 1, MPI_INT, 0, 1, 1, MPI_INT, window);
  MPI_Win_unlock(0, window);
  MPI_Barrier(WORLD);

  const int zero = 0;
  int won = 0;
  MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, window);
  MPI_Fetch_and_op(&zero, &old, MPI_INT, 0, 1, MPI_SUM, window);
  MPI_Compare_and_swap(&one, &zero, &won, MPI_INT, 0, 2, window);
  MPI_Win_unlock(0, window);
  MPI_Allreduce(MPI_IN_PLACE, &won, 1, MPI_INT, MPI_SUM, WORLD);
  EXPECT(old == ranks && won == ranks - 1);

  MPI_Group all;
  MPI_Group other;
  MPI_Comm_group(WORLD, &all);
  MPI_Group_incl(all, 1, &peer, &other);
  MPI_Win_post(other, 0, window);
  MPI_Win_start(other, 0, window);
  MPI_Put(&rank, 1, MPI_INT, peer, 3, 1, MPI_INT, window);
  MPI_Win_complete(window);
  MPI_Win_wait(window);
  EXPECT(exposed[3] == peer);
  MPI_Win_free(&window);
}

int main(int argc, char** argv) {
  const struct {
    const char* name;
    void (*run)(void);
  } parts[] = {{"sizes", sizes},    {"probes", probes},           {"wildcards", wildcards},
               {"flood", flood},    {"collectives", collectives}, {"reductions", reductions},
               {"windows", windows}};
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(WORLD, &rank);
  MPI_Comm_size(WORLD, &ranks);
  EXPECT(ranks % 2 == 0);
  peer = rank ^ 1;
  sends = rank % 2;
  for (int i = 0; i < kLongest; ++i) sent[i] = rank * kLongest + i;
  for (size_t i = 0; i < sizeof(parts) / sizeof(parts[0]); ++i) {
    if (argc > 1 && strcmp(argv[1], parts[i].name) != 0) continue;
    parts[i].run();
    MPI_Barrier(WORLD);
    if (rank == 0) printf("%s: right\n", parts[i].name);
  }
  MPI_Finalize();
  return 0;
}
