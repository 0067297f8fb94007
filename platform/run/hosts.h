#pragma once

#include <string>
#include <vector>

#include "star/support/time.h"

namespace star {

class CallSink;
class NetworkModule;
class SpreadJob;
struct RunResults;

/// Whatever drives the NICs of a run.
class Hosts {
 public:
  virtual ~Hosts() = default;

  /// How many nodes have a NIC. They are the fabric's first.
  virtual unsigned nic_nodes() const = 0;

  /// Hosts that need none make their NICs with NetworkModule::add_nic().
  virtual bool need_sockets() const { return true; }

  /// Puts a host at each NIC. Called once, during elaboration; `network` outlives the hosts.
  virtual void attach(NetworkModule& network) = 0;

  /// For a timeline, after attach(). The sink outlives the simulation.
  virtual void log_calls(CallSink& /*sink*/) {}

  /// Whether they may write to the terminal during the run.
  virtual bool may_print() const { return true; }

  /// After attach() to a partition of a fabric, in which only its own nodes get hosts.
  virtual SpreadJob* spread() { return nullptr; }

  // The rest is called once the simulation has ended. Partitions call describe() and report()
  // together, and those are of all hosts.

  /// Throws if the platform itself failed, rather than a host.
  virtual void rethrow() const {}

  virtual Time last_activity() const = 0;

  /// When a host's failure stopped the simulation; kNever if none did.
  virtual Time stopped_at() const = 0;

  virtual bool failed() const = 0;
  virtual bool finished() const = 0;

  /// Who has failed, and who waits for what, a line each. For hosts that have not finished.
  virtual std::vector<std::string> describe() const = 0;

  /// Adds notes, whether the run was inexact, and any results of their own.
  virtual void report(RunResults& results) const = 0;

  /// Ends whatever still runs.
  virtual void end() {}
};

}  // namespace star
