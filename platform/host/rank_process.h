#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/host/child_process.h"
#include "platform/host/host_config.h"
#include "platform/host/mailbox.h"

namespace star {

/// The operating-system process of a rank: its mailbox, its PMI socket and its memory.
/// Nothing that the process writes is trusted.
class RankProcess {
 public:
  struct Stop {
    enum class Kind : std::uint8_t { kDoorbell, kPmiLine, kExit };

    Kind kind;
    std::string line;
  };

  /// The process starts running at once. Throws std::invalid_argument if it cannot.
  RankProcess(const std::vector<std::string>& command, unsigned rank, unsigned ranks,
              const HostConfig& host);

  Mailbox& mailbox() const { return *mailbox_; }
  const ChildProcess& child() const { return *child_; }

  /// Blocks until the process hands over, asks something of PMI, or ends.
  Stop await_stop();

  /// Each lets the process go on.
  void answer_doorbell() const;
  void answer_pmi(const std::string& line) const;

  /// A process that waits at the doorbell then flushes its output and exits.
  void hang_up() { answer_.write_end.reset(); }

  /// Null unless all of the range is in the shared memory.
  std::uint8_t* shared(Address address, std::size_t length) const;

  /// Anywhere in the process. False for a bad address.
  bool read(Address address, void* data, std::size_t length) const;
  bool write(Address address, const void* data, std::size_t length) const;

 private:
  struct Unmap {
    void operator()(Mailbox* mailbox) const;
  };

  std::optional<std::string> take_pmi_line();
  void note_driver();

  const unsigned rank_;
  std::unique_ptr<Mailbox, Unmap> mailbox_;
  FileDescriptor doorbell_;
  Pipe answer_;  ///< Keeping its read end open spares the platform SIGPIPE.
  FileDescriptor pmi_;
  std::string pmi_input_;
  pid_t driver_pid_ = 0;
  Address base_ = 0;
  std::optional<ChildProcess> child_;
};

}  // namespace star
