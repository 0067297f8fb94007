#pragma once

// What the classes of the workload API share.

#include <star_workload.h>

#include <memory>

#include "platform/workloads/messenger.h"

namespace star::workload {

struct Rank::Parts {
  std::unique_ptr<Messenger> messenger;
  star_group_t* group = nullptr;
};

}  // namespace star::workload
