#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <string>
#include <vector>

#include <systemc>

#include "platform/host/host_config.h"
#include "platform/host/pmi/pmi_server.h"

namespace star {

/// Each takes a process and five descriptors.
inline constexpr unsigned kMaxRanks = 4096;

/// What the ranks of one program share.
class Job {
 public:
  /// `network_busy` says whether any NIC or the fabric has something under way.
  Job(const HostConfig& host, std::vector<std::string> program, unsigned rank_count,
      std::function<bool()> network_busy);

  const HostConfig config;
  const std::vector<std::string> command;
  const unsigned ranks;
  PmiServer pmi;

  unsigned sleepers = 0;  ///< Ranks that will act again at a set time.
  bool inexact = false;   ///< A rank spun on plain memory.

  /// Whether nothing will happen unless a polling rank does something.
  bool quiet() const { return sleepers == 0 && !network_busy_(); }

  /// A rank has done something that others may be polling for.
  void note_activity();
  std::uint64_t activity() const { return activity_; }
  const sc_core::sc_event& on_activity() const { return on_activity_; }

  /// For a rank's thread: returns once all ranks have called it.
  void barrier();
  unsigned in_barrier() const { return in_barrier_; }

  /// Each ends the simulation: for a rank's failure, and for one of the platform itself.
  void fail();
  void abort(std::exception_ptr error);

  bool failed() const { return failed_; }

  /// Throws what abort() was given.
  void rethrow() const;

 private:
  const std::function<bool()> network_busy_;
  std::uint64_t activity_ = 0;
  sc_core::sc_event on_activity_;
  unsigned in_barrier_ = 0;
  sc_core::sc_event barrier_done_;
  bool failed_ = false;
  std::exception_ptr error_;
};

}  // namespace star
