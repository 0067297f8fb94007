#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include "star/memory/counts.h"
#include "star/memory/formats.h"
#include "star/memory/memory_config.h"

namespace star {

/// One entry of a platform file's `transfers`.
struct ScriptedTransfer {
  NodeId from = 0;
  NodeId to = 0;
  bool load = false;  ///< Of task memory. It is then a contiguous write.
  memory::Access access;
  std::vector<memory::Index> indices;  ///< Of both indexed patterns.
  Cycle at = 0;                        ///< The earliest start.
  bool wait = false;                   ///< For all that its node started before.
  std::uint64_t repeat = 1;

  const char* operation() const {
    if (load) return "load";
    return access.write ? "write" : "read";
  }
};

/// A memory system and what its nodes do. Each node takes its own entries in order.
struct TransferScript {
  memory::Config system;
  std::vector<ScriptedTransfer> transfers;
};

struct TransferResults {
  /// Of the repeats of one entry that ended well.
  struct Entry {
    std::uint64_t completed = 0;
    std::uint64_t bytes = 0;
    Cycle started = kNever;
    Cycle finished = 0;
    Cycle total_latency = 0;

    void add(std::uint64_t moved, Cycle began, Cycle ended) {
      ++completed;
      bytes += moved;
      started = std::min(started, began);
      finished = ended;
      total_latency += ended - began;
    }
  };

  memory::Counts counts;
  std::vector<Entry> entries;
  std::vector<std::string> problems;
};

}  // namespace star
