#pragma once

#include <cstdint>
#include <set>

#include "star/memory/client.h"

namespace star::memory {

/// Loads programs into task memories, for a gateway's task portal. Its one port is on the task
/// channel.
class TaskLoader : public Client {
 public:
  /// `targets` have task memories, and must outlive it.
  TaskLoader(Lanes& lanes, NodeId node, const Config& config, const std::set<NodeId>& targets);

  /// Takes 1 to kMaxTransferBytes. Unless this gives kOk, nothing is sent and `done` is not called.
  Status load(NodeId target, std::uint64_t address, Bytes program, Done done);

 private:
  bool take_answer(const Messages& packet);

  Port port_;
  Striper striper_;
};

}  // namespace star::memory
