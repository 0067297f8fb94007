#pragma once

#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>

#include "star/support/time.h"

namespace star {

/// Real, where clock_gettime() would give simulated time.
inline Time thread_cpu_time() {
  timespec time{};
  syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &time);
  return time.tv_sec * kSecond + time.tv_nsec * kNanosecond;
}

}  // namespace star
