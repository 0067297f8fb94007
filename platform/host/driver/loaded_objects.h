#pragma once

namespace star {

/// Whether the program or one of its libraries was linked against Portals or MPI. The platform
/// preloads libportals into shells and debuggers too, which must keep their real clocks.
bool is_parallel_program();

/// The path of a program or library that was linked against another Portals; null if there is none.
const char* find_user_of_other_portals();

/// Whether this code belongs to the libraries that start Open MPI and keep house for it.
bool is_mpi_housekeeping(const void* code);

}  // namespace star
