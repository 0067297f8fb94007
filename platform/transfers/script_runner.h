#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <utility>
#include <vector>

#include "star/memory/memory_system.h"

#include "platform/transfers/ledger.h"
#include "platform/transfers/script.h"

namespace star {

/// Plays a script on a memory system, and checks its data end to end.
class ScriptRunner {
 public:
  /// Takes memory::kVcs of the fabric's VCs, from `first_vc`.
  ScriptRunner(TransferScript script, Fabric& fabric, unsigned first_vc);

  TransferResults results() const;

 private:
  struct Progress {
    std::uint64_t started = 0;
    TransferResults::Entry tally;
    Ledger::Problem problem;  ///< The first. It ends the entry's repeats.
  };
  struct Source {
    std::deque<std::size_t> entries;
    unsigned open = 0;
    bool sleeping = false;
  };

  memory::Storage::Observer open_ledger(NodeId node, bool task);
  void go_on(Source& source);
  void start(Source& source, std::size_t entry);

  const TransferScript script_;
  memory::System system_;
  std::vector<Progress> progress_;
  std::map<NodeId, Source> sources_;
  std::map<std::pair<NodeId, bool>, Ledger> ledgers_;  ///< By node, and whether of task memory.
};

}  // namespace star
