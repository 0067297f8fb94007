#include "star/memory/memory_system.h"

namespace star::memory {
namespace {

/// A system that is refused must not have attached itself.
Fabric& checked(Fabric& fabric, const Config& config) {
  config.validate(fabric.config().topology.nodes);
  return fabric;
}

}  // namespace

System::System(const Config& config, Fabric& fabric, unsigned first_vc)
    : lanes_(checked(fabric, config), first_vc),
      memories_(config.memories.begin(), config.memories.end()),
      pems_(config.pems.begin(), config.pems.end()),
      task_targets_(memories_) {
  task_targets_.insert(pems_.begin(), pems_.end());
  for (const NodeId node : memories_) data_memories_.try_emplace(node, lanes_, node, config);
  for (const NodeId node : task_targets_) task_memories_.try_emplace(node, lanes_, node, config);
  for (const std::vector<NodeId>* role : {&config.pems, &config.gateways}) {
    for (const NodeId node : *role) {
      requesters_.try_emplace(node, lanes_, node, config, memories_, pems_);
    }
  }
  for (const NodeId node : config.gateways) {
    task_loaders_.try_emplace(node, lanes_, node, config, task_targets_);
  }
}

}  // namespace star::memory
