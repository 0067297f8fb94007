#pragma once

#include <utility>

#include "star/memory/controller.h"
#include "star/memory/port.h"
#include "star/memory/storage.h"

namespace star::memory {

/// A node's task memory, with its own controller. Its one port is on the task channel, and it has
/// no back door for writing.
///
/// Each piece of a load names the whole load, and is checked, written and answered by itself.
class TaskMemory {
 public:
  TaskMemory(Lanes& lanes, NodeId node, const Config& config);

  const Storage& storage() const { return storage_; }
  void observe(Storage::Observer observer) { storage_.observe(std::move(observer)); }

 private:
  void take_piece(const Messages& packet, const Action& finished);

  Lanes& lanes_;
  Storage storage_;
  Controller controller_;
  Port port_;
};

}  // namespace star::memory
