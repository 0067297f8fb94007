#pragma once

#include <sys/types.h>

#include <cstddef>
#include <cstdint>
#include <vector>

#include "platform/host/child_process.h"
#include "platform/host/mailbox.h"
#include "platform/host/remote_memory.h"

namespace star {

/// The address space of the process that uses a rank's NIC, as DMA sees it.
///
/// A write into another process costs a system call. So a small one is left in the mailbox, for
/// the driver to make before it returns to the program, where nothing could tell the difference:
/// the rank has one thread, which waits in the driver, and the memory is private and stays mapped.
class RankMemory {
 public:
  explicit RankMemory(Mailbox& mailbox) : mailbox_(mailbox) {}

  /// Zero if no process of the rank has loaded the driver, or it has gone.
  pid_t pid() const { return remote_.pid(); }

  /// Each time the rank stops. DMA reaches only a process of `rank`, whatever the mailbox says.
  void note_driver(const ChildProcess& rank, bool waits_alone);

  /// Once the process has ended, its id may go to another.
  void forget_driver() { remote_.set_pid(0); }

  /// Before the rank runs again.
  void release() { remote_.release(); }

  /// Null unless all of the range is in the shared memory.
  std::uint8_t* shared(Address address, std::size_t length) const;

  /// Anywhere in the process. False for a bad address.
  bool read(Address address, void* data, std::size_t length);
  bool write(Address address, const void* data, std::size_t length);

 private:
  struct Range {
    Address start;
    Address end;
    bool is_heap;
  };

  void find_lasting_ranges();
  bool is_lasting(Address address, std::size_t length);
  void flush_small_writes();

  Mailbox& mailbox_;
  RemoteMemory remote_;
  Address base_ = 0;
  bool waits_alone_ = false;
  std::vector<Range> lasting_;  ///< The program's own variables, its main heap and its stack.
};

}  // namespace star
