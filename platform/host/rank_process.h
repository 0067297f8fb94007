#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "platform/host/child_process.h"
#include "platform/host/host_config.h"
#include "platform/host/mailbox.h"
#include "platform/host/rank_memory.h"
#include "platform/host/thread_watch.h"

namespace star {

/// The operating-system process of a rank: its mailbox, its PMI socket and its memory.
/// Nothing that the process writes is trusted.
class RankProcess {
 public:
  struct Stop {
    enum class Kind : std::uint8_t { kWait, kPmiLine, kExit };

    Kind kind;
    std::string line;
  };

  /// The process starts running at once. Throws std::invalid_argument if it cannot.
  RankProcess(const std::vector<std::string>& command, unsigned rank, unsigned ranks,
              const HostConfig& host);

  Mailbox& mailbox() const { return *mailbox_; }
  RankMemory& memory() { return *memory_; }
  const RankMemory& memory() const { return *memory_; }
  const ChildProcess& child() const { return *child_; }

  /// Lets the process go on, and blocks until it waits, asks something of PMI, or ends. What it
  /// waits for is then in the mailbox. `in_barrier` says that one of its threads awaits an answer.
  Stop await_stop(bool in_barrier);

  void answer_pmi(const std::string& line) const;

  /// A process that waits in libportals then flushes its output and exits.
  void hang_up();

 private:
  struct Unmap {
    void operator()(Mailbox* mailbox) const;
  };

  std::optional<Stop> try_stop(bool in_barrier);
  void give_turn_back();
  bool listen(std::chrono::microseconds patience);
  bool has_pmi_line() const;
  Stop take_pmi_line();
  pid_t pid() const { return memory_->pid() != 0 ? memory_->pid() : child_->pid(); }
  void note_threads();
  void note_driver() { memory_->note_driver(*child_, false); }

  const unsigned rank_;
  std::unique_ptr<Mailbox, Unmap> mailbox_;
  FileDescriptor doorbell_;
  FileDescriptor buzzer_;
  FileDescriptor lifeline_;  ///< Closing it kills the process group.
  FileDescriptor pmi_;
  FileDescriptor sources_;  ///< An epoll of the doorbell, the PMI socket and the exit.
  std::string pmi_input_;
  std::optional<RankMemory> memory_;
  std::optional<ThreadWatch> threads_;
  bool has_turn_ = false;
  bool exited_ = false;
  std::optional<ChildProcess> child_;
};

}  // namespace star
