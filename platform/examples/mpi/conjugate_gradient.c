// Solves A x = b by conjugate gradients. A has 2.5 on its diagonal and -1 beside it, and each rank
// holds some of its rows. b is made from a known x, so the answer can be checked.

#include <math.h>
#include <mpi.h>
#include <starvp.h>
#include <stdio.h>

enum { kRows = 256, kMostIterations = 100 };

static int rank;
static int ranks;

/// Elements 0 and kRows + 1 are the neighbours'.
typedef double Vector[kRows + 2];

static double dot(const Vector a, const Vector b) {
  double mine = 0;
  double all = 0;
  for (int i = 1; i <= kRows; ++i) mine += a[i] * b[i];
  starvp_compute(kRows * 0.5e-9);
  MPI_Allreduce(&mine, &all, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  return all;
}

static void multiply(Vector x, Vector product) {
  const int before = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  const int after = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;
  MPI_Sendrecv(&x[kRows], 1, MPI_DOUBLE, after, 0, &x[0], 1, MPI_DOUBLE, before, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  MPI_Sendrecv(&x[1], 1, MPI_DOUBLE, before, 1, &x[kRows + 1], 1, MPI_DOUBLE, after, 1,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (int i = 1; i <= kRows; ++i) product[i] = 2.5 * x[i] - x[i - 1] - x[i + 1];
  starvp_compute(kRows * 1e-9);
}

int main(int argc, char** argv) {
  static Vector known;
  static Vector x;
  static Vector residual;
  static Vector direction;
  static Vector image;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  for (int i = 1; i <= kRows; ++i) known[i] = (rank * kRows + i) * 37 % 101 / 100.0;
  multiply(known, residual);

  const double start = MPI_Wtime();
  double squared = dot(residual, residual);
  double keep = 0;
  int iterations = 0;
  for (; squared > 1e-20 && iterations < kMostIterations; ++iterations) {
    for (int i = 1; i <= kRows; ++i) direction[i] = residual[i] + keep * direction[i];
    multiply(direction, image);
    const double length = squared / dot(direction, image);
    for (int i = 1; i <= kRows; ++i) {
      x[i] += length * direction[i];
      residual[i] -= length * image[i];
    }
    const double before = squared;
    squared = dot(residual, residual);
    keep = squared / before;
  }
  const double each = (MPI_Wtime() - start) / iterations;

  const double norm = sqrt(dot(x, x));
  for (int i = 1; i <= kRows; ++i) x[i] -= known[i];
  const int right = dot(x, x) < 1e-18;
  if (rank == 0) {
    printf("%d unknowns, %d iterations: |x| = %.6f, which is %s\n", ranks * kRows, iterations, norm,
           right ? "right" : "wrong");
    fprintf(stderr, "%.3f us an iteration\n", each * 1e6);
  }
  MPI_Finalize();
  return !right;
}
