#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "star/nic/command.h"

namespace star {

/// Another process's memory. A system call costs more than the simulation of a packet, so while
/// that process is held, runs of reads and of writes share them.
class RemoteMemory {
 public:
  /// Zero for none, which has no good address.
  pid_t pid() const { return pid_; }
  void set_pid(pid_t pid) { pid_ = pid; }

  /// Between these two, the process must not run.
  void hold() { held_ = true; }
  void release();

  /// False for a bad address.
  bool read(Address address, void* data, std::size_t length);
  bool write(Address address, const void* data, std::size_t length);

 private:
  struct Run {
    Address start = 0;
    std::vector<std::uint8_t> bytes;

    Address end() const { return start + bytes.size(); }
    bool overlaps(Address address, std::size_t length) const {
      return address < end() && start < address + length;
    }
  };

  bool flush();

  pid_t pid_ = 0;
  bool held_ = false;
  Address read_end_ = 0;  ///< Of the last read.
  Run ahead_;             ///< Read before it was asked for.
  Run behind_;            ///< Not yet written. It goes on from a write to its page that succeeded.
};

}  // namespace star
