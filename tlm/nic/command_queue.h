#pragma once

#include <array>
#include <memory>

#include "star/nic/initiator.h"
#include "star/nic/logical_ni.h"

namespace star {

/// Takes the host's commands, and triggered ones that have come due, one at a time, and hands each
/// to its unit. It trusts nothing in a command: a bad one gets PTL_ARG_INVALID.
class CommandQueue {
 public:
  CommandQueue(const NicConfig& config, const NicPlace& place, Agenda& agenda, HostLink& host,
               Identity& identity, Initiator& initiator);

  /// The host writes the command now.
  void submit(const Command& command);

  const ListStatistics& list_statistics() const { return lme_core_.statistics(); }

  LogicalNi& ni(unsigned kind) { return *nis_[kind % kNiKinds]; }

 private:
  void enqueue(Action action);
  void execute(const Command& command);
  Outcome dispatch(LogicalNi& ni, const Command& command);
  Outcome dispatch_to_ni(LogicalNi& ni, const Command& command);
  Outcome operate(LogicalNi& ni, const Command& command);
  Outcome open_ni(const NiInitArguments& arguments);
  Outcome set_map(LogicalNi& ni, const ArrayArguments& array);
  Outcome get_map(const LogicalNi& ni, const ArrayArguments& array);
  void respond(const Command& command, const Outcome& outcome, const LogicalNi& ni);

  const NicConfig& config_;
  const NicPlace& place_;
  Agenda& agenda_;
  HostLink& host_;
  Identity& identity_;
  Initiator& initiator_;
  Server server_;
  LmeCore lme_core_;
  std::array<std::unique_ptr<LogicalNi>, kNiKinds> nis_;
};

}  // namespace star
