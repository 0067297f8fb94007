#pragma once

#include <map>
#include <set>

#include "star/memory/data_memory.h"
#include "star/memory/requester.h"
#include "star/memory/task_loader.h"
#include "star/memory/task_memory.h"

namespace star::memory {

/// The memory nodes, PEMs and gateways of a fabric. Each is two blocks that share nothing, one on
/// the task channel and one on the others:
///
///   memory node   TaskMemory                    DataMemory
///   PEM           TaskMemory                    Requester
///   gateway       TaskLoader (the task portal)  Requester (the data portal)
class System {
 public:
  /// Takes kVcs of the fabric's VCs, from `first_vc`. It must outlive the run.
  /// Throws std::invalid_argument for a bad setting.
  System(const Config& config, Fabric& fabric, unsigned first_vc);

  /// These throw std::out_of_range for a node that has no such block.
  DataMemory& data_memory(NodeId node) { return data_memories_.at(node); }
  TaskMemory& task_memory(NodeId node) { return task_memories_.at(node); }
  Requester& requester(NodeId node) { return requesters_.at(node); }
  TaskLoader& task_loader(NodeId node) { return task_loaders_.at(node); }

  Lanes& lanes() { return lanes_; }
  const Counts& counts() const { return lanes_.counts(); }

 private:
  Lanes lanes_;
  const std::set<NodeId> memories_;
  const std::set<NodeId> pems_;
  std::set<NodeId> task_targets_;
  std::map<NodeId, DataMemory> data_memories_;
  std::map<NodeId, TaskMemory> task_memories_;
  std::map<NodeId, Requester> requesters_;
  std::map<NodeId, TaskLoader> task_loaders_;
};

}  // namespace star::memory
