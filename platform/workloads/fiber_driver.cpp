// The part of the driver that is for a rank that is a fiber.

#include <new>

#include "platform/workloads/crash_guard.h"
#include "platform/workloads/fiber_host.h"

namespace star {

Driver* Driver::get() {
  FiberHost* host = FiberHost::running();
  return host != nullptr && host->driver.references_ != 0 ? &host->driver : nullptr;
}

int Driver::initialize() {
  FiberHost* host = FiberHost::running();
  if (host == nullptr) return PTL_FAIL;
  const DriverLink::Call call(*host, "PtlInit");
  host->driver.add_reference();
  return PTL_OK;
}

void* Driver::take_memory(std::size_t bytes) { return operator new(bytes, std::nothrow); }

void Driver::give_back(void* memory) { operator delete(memory); }

bool Driver::read_own(Address from, void* to, std::size_t bytes) {
  return CrashGuard::copy(to, pointer_to(from), bytes);
}

}  // namespace star
