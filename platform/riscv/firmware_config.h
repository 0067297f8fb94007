#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "star/message/package.h"
#include "star/support/time.h"

namespace star::riscv {

/// Unicorn takes a few megabytes for each, and a gigabyte of addresses.
inline constexpr unsigned kMaxCores = 1024;
inline constexpr std::uint64_t kPageBytes = 4096;

struct Firmware {
  std::vector<NodeId> nodes;
  std::vector<std::string> command;  ///< The ELF file, and its arguments.
};

struct Config {
  std::vector<Firmware> firmware;
  Time instruction_time = kNanosecond;
  Time quantum = kMicrosecond;  ///< How far a core may run ahead of what else is due.
  std::uint64_t task_memory = 1 << 20;
  std::uint64_t data_memory = 16 << 20;

  /// Cores count as stuck once they have run this many instructions between them, with no command,
  /// output or DMA write.
  std::uint64_t stall_limit = 10'000'000'000;
};

}  // namespace star::riscv
