// Takes the place of the C library's pthread_create, to tell the platform of each new thread.

#include <dlfcn.h>
#include <pthread.h>

#include "platform/host/driver/loaded_objects.h"
#include "platform/host/driver/platform_link.h"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): the C library's are reserved
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*start)(void*), void* argument) noexcept {
  using star::PlatformLink;
  static const auto create =
      reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  // Open MPI starts one that waits for its launcher's daemon, and so here for ever.
  const bool idle =
      star::owner_of(reinterpret_cast<const void*>(start)) == star::Owner::kMpiHousekeeping;
  if (PlatformLink* link = idle ? PlatformLink::join() : PlatformLink::get())
    link->add_thread(idle);
  return create(thread, attributes, start, argument);
}
