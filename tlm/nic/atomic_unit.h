#pragma once

#include <utility>

#include "star/nic/host_link.h"
#include "star/nic/list_entry.h"

namespace star {

/// Reads an atomic's target from the host, combines it with what arrived, and writes it back.
/// The three are one step as far as other messages can tell; in time they are a pipeline.
class AtomicUnit {
 public:
  struct Result {
    bool ok = true;
    Time done = 0;
    Bytes before;  ///< The target, as it was.
  };

  AtomicUnit(const NicConfig& config, NicStatistics& statistics)
      : config_(config), statistics_(statistics) {}

  /// For a request that has an entry. `data` is all that came with it.
  Result apply(HostLink& host, const Delivery& message, const Bytes& data) {
    const MessageHeader& header = message.header;
    const Region& region = message.entry->region;
    Bytes before(message.length);
    const HostLink::Result read = host.read(region, message.offset, before.data(), before.size());
    if (!read.ok) return {false, read.done, {}};

    Bytes after = before;
    apply_atomic(header.atomic_operation, header.atomic_type, after.data(),
                 data.data() + header.operand_length(), data.data(), after.size());
    const std::size_t steps = (after.size() + kAtomicStepBytes - 1) / kAtomicStepBytes;
    const Time takes = steps * config_.atomic_time;
    const Time computed = alu_.reserve(read.done, takes);
    if (NicProbe* probe = host.probe()) {
      probe->combined(header.atomic_operation, after.size(), {computed - takes, computed});
    }
    const HostLink::Result write =
        host.write(region, message.offset, after.data(), after.size(), computed);
    ++statistics_.atomics;
    return {write.ok, write.done, std::move(before)};
  }

 private:
  const NicConfig& config_;
  NicStatistics& statistics_;
  Server alu_;
};

}  // namespace star
