#include "platform/host/driver/open_mpi_types.h"

#include <dlfcn.h>
#include <link.h>

#include <cstddef>

#include <portals4.h>

namespace star {
namespace {

/// Open MPI's numbers for its types, which index the table. Its length tells the version.
constexpr std::size_t kInteger = 0x14;
constexpr std::size_t kLong = 0x2f;
constexpr std::size_t kUnsignedLong = 0x30;
constexpr std::size_t kTypesWithoutLong = 0x30;
constexpr std::size_t kTypesWithLong = 0x32;

constexpr auto kNotOffloaded = static_cast<ptl_datatype_t>(-1);

}  // namespace

void mend_open_mpi_types() {
  auto* table =
      static_cast<ptl_datatype_t*>(dlsym(RTLD_DEFAULT, "ompi_coll_portals4_atomic_datatype"));
  Dl_info place{};
  void* symbol = nullptr;
  if (table == nullptr || dladdr1(table, &place, &symbol, RTLD_DL_SYMENT) == 0) return;
  const std::size_t types = static_cast<const ElfW(Sym)*>(symbol)->st_size / sizeof(*table);
  if (types == kTypesWithLong || types == kTypesWithoutLong) table[kInteger] = kNotOffloaded;
  if (types != kTypesWithLong) return;
  table[kLong] = PTL_INT64_T;
  table[kUnsignedLong] = PTL_UINT64_T;
}

}  // namespace star
