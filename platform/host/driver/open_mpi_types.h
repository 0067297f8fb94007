#pragma once

namespace star {

/// Open MPI 4.1's offloaded reductions take MPI_LONG and MPI_UNSIGNED_LONG for bytes (from 4.1.2),
/// and Fortran's INTEGER for 64 bits, so their sums are wrong on any Portals. This mends their
/// table of types, if it is loaded.
void mend_open_mpi_types();

}  // namespace star
