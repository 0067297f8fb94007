// Conway's Life on a torus that is cut into blocks, one for each rank. In each step the blocks
// exchange their edges. Gliders move a known way, so the answer can be checked.

#include <mpi.h>
#include <starvp.h>
#include <stdio.h>
#include <string.h>

enum { kSide = 16, kWidth = kSide + 2, kShift = 10, kSteps = 4 * kShift };

static char cells[kWidth][kWidth];
static int dims[2];

/// At the start, each block but every third has a glider, whose place differs from the next one's.
static int starts_alive(int row, int column) {
  static const char glider[3][4] = {".x.", "..x", "xxx"};
  const int height = dims[0] * kSide;
  const int width = dims[1] * kSide;
  row = (row + height) % height;
  column = (column + width) % width;
  const int block = row / kSide * dims[1] + column / kSide;
  const int r = row % kSide - 4 - block % 5;
  const int c = column % kSide - 4 - block % 4;
  return block % 3 != 2 && r >= 0 && r < 3 && c >= 0 && c < 3 && glider[r][c] == 'x';
}

/// Columns first, so that the rows then carry the corners.
static void exchange(MPI_Comm grid, MPI_Datatype column) {
  int before = 0;
  int after = 0;
  MPI_Request sides[4];
  MPI_Cart_shift(grid, 1, 1, &before, &after);
  MPI_Irecv(&cells[1][0], 1, column, before, 0, grid, &sides[0]);
  MPI_Irecv(&cells[1][kSide + 1], 1, column, after, 1, grid, &sides[1]);
  MPI_Isend(&cells[1][kSide], 1, column, after, 0, grid, &sides[2]);
  MPI_Isend(&cells[1][1], 1, column, before, 1, grid, &sides[3]);
  MPI_Waitall(4, sides, MPI_STATUSES_IGNORE);
  MPI_Cart_shift(grid, 0, 1, &before, &after);
  MPI_Sendrecv(cells[kSide], kWidth, MPI_CHAR, after, 2, cells[0], kWidth, MPI_CHAR, before, 2,
               grid, MPI_STATUS_IGNORE);
  MPI_Sendrecv(cells[1], kWidth, MPI_CHAR, before, 3, cells[kSide + 1], kWidth, MPI_CHAR, after, 3,
               grid, MPI_STATUS_IGNORE);
}

static void step(void) {
  char old[kWidth][kWidth];
  memcpy(old, cells, sizeof(old));
  for (int r = 1; r <= kSide; ++r) {
    for (int c = 1; c <= kSide; ++c) {
      int around = -old[r][c];
      for (int i = 0; i < 9; ++i) around += old[r - 1 + i / 3][c - 1 + i % 3];
      cells[r][c] = (char)(around == 3 || (around == 2 && old[r][c]));
    }
  }
  starvp_compute(kSide * kSide * 2e-9);
}

int main(int argc, char** argv) {
  int rank = 0;
  int ranks = 0;
  int place[2];
  const int periodic[2] = {1, 1};
  MPI_Comm grid;
  MPI_Datatype column;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  MPI_Dims_create(ranks, 2, dims);
  MPI_Cart_create(MPI_COMM_WORLD, 2, dims, periodic, 0, &grid);
  MPI_Cart_coords(grid, rank, 2, place);
  MPI_Type_vector(kSide, 1, kWidth, MPI_CHAR, &column);
  MPI_Type_commit(&column);
  const int top = place[0] * kSide;
  const int left = place[1] * kSide;

  for (int r = 0; r < kSide; ++r) {
    for (int c = 0; c < kSide; ++c) cells[r + 1][c + 1] = (char)starts_alive(top + r, left + c);
  }
  const double start = MPI_Wtime();
  for (int i = 0; i < kSteps; ++i) {
    exchange(grid, column);
    step();
  }
  const double each = (MPI_Wtime() - start) / kSteps;

  long mine[2] = {0, 0};  // Cells that are alive, and that are wrong.
  for (int r = 0; r < kSide; ++r) {
    for (int c = 0; c < kSide; ++c) {
      mine[0] += cells[r + 1][c + 1];
      mine[1] += cells[r + 1][c + 1] != starts_alive(top + r - kShift, left + c - kShift);
    }
  }
  long all[2];
  MPI_Allreduce(mine, all, 2, MPI_LONG, MPI_SUM, grid);
  if (rank == 0) {
    printf("%d x %d blocks: %ld cells alive, %ld wrong\n", dims[0], dims[1], all[0], all[1]);
    fprintf(stderr, "%.3f us a step\n", each * 1e6);
  }
  MPI_Finalize();
  return all[1] != 0;
}
