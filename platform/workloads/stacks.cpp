#include "platform/workloads/stacks.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <stdexcept>

#include <fmt/core.h>

namespace star {
namespace {

/// MADV_GUARD_INSTALL, of Linux 6.13. Unlike mprotect(), it does not split a mapping.
constexpr int kInstallGuard = 102;

std::size_t whole_pages(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  return (bytes + page - 1) / page * page;
}

/// Each takes two of the process's mappings, and half of those are left to everything else.
unsigned most_protected_guards() {
  unsigned mappings = 65530;
  std::ifstream("/proc/sys/vm/max_map_count") >> mappings;
  return mappings / 4;
}

}  // namespace

Stacks::Stacks(unsigned count, std::size_t bytes)
    : count_(count),
      stride_(kGuardBytes + whole_pages(bytes)),
      base_(static_cast<char*>(mmap(nullptr, count * stride_, PROT_READ | PROT_WRITE,
                                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0))) {
  if (base_ == MAP_FAILED) {
    throw std::invalid_argument(fmt::format("workload.stack: cannot map {} stacks of {} bytes: {}",
                                            count, bytes, std::strerror(errno)));
  }
  madvise(base_, count * stride_, MADV_NOHUGEPAGE);
  guard();
}

Stacks::~Stacks() { munmap(base_, count_ * stride_); }

void Stacks::guard() {
  const auto next = [this] { return bottom(guarded_) - kGuardBytes; };
  while (guarded_ < count_ && madvise(next(), kGuardBytes, kInstallGuard) == 0) ++guarded_;
  if (guarded_ == count_) return;
  const unsigned most = std::min(count_, most_protected_guards());
  while (guarded_ < most && mprotect(next(), kGuardBytes, PROT_NONE) == 0) ++guarded_;
}

}  // namespace star
