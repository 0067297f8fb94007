#pragma once

#include <cstdint>

#include "star/message/package.h"
#include "star/support/time.h"

namespace star::riscv {

struct CoreResults {
  NodeId node = 0;
  std::uint64_t instructions = 0;
  std::uint64_t skipped = 0;  ///< Of loops that only polled: their time passed, but none was run.
  std::uint64_t interrupts = 0;
  Time asleep = 0;
  std::uint64_t refused_writes = 0;  ///< DMA aimed at task memory, as is the next.
  std::uint64_t refused_reads = 0;
};

}  // namespace star::riscv
