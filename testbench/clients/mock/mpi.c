// Does to the platform what Open MPI does: it loads PMI and Portals only at run time, and reads
// the clock from a library that was linked against neither.

#include <dlfcn.h>
#include <stdlib.h>
#include <time.h>

#include <pmi.h>
#include <portals4.h>

#define CALL(library, function) ((__typeof__(&(function)))load(library, #function))

void keep_house(void);

/// As in Open MPI 4.1.2 and later, it lacks the entry of MPI_LONG.
enum { kLong = 0x2f };
ptl_datatype_t ompi_coll_portals4_atomic_datatype[0x32];

static void* load(const char* library, const char* name) {
  void* function = dlsym(dlopen(library, RTLD_NOW), name);
  if (function == NULL) abort();
  return function;
}

/// Gives the rank, if it is alone in its clique and its pid is not zero.
int mock_init(void) {
  const char* pmi = getenv("FLUX_PMI_LIBRARY_PATH");
  const char* portals = "libportals.so.4";
  int spawned = 0;
  int alone = 0;
  int rank = -1;
  keep_house();
  CALL(pmi, PMI_Init)(&spawned);
  CALL(pmi, PMI_Get_clique_size)(&alone);
  CALL(pmi, PMI_Get_clique_ranks)(&rank, alone);
  ptl_handle_ni_t ni = 0;
  ptl_process_t id = {0};
  CALL(portals, PtlInit)();
  CALL(portals, PtlNIInit)(0, PTL_NI_MATCHING | PTL_NI_PHYSICAL, PTL_PID_ANY, NULL, NULL, &ni);
  CALL(portals, PtlGetPhysId)(ni, &id);
  if (ompi_coll_portals4_atomic_datatype[kLong] != PTL_INT64_T) abort();
  return alone == 1 && id.phys.pid != 0 ? rank : -1;
}

/// As MPI_Wtime, it counts from a first reading that is not in second zero.
long mock_nanoseconds(void) {
  static struct timespec first;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (first.tv_sec == 0) first = now;
  return (now.tv_sec - first.tv_sec) * 1000000000 + now.tv_nsec - first.tv_nsec;
}
