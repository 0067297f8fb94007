#pragma once

#include "star/fabric/fabric_config.h"

#include "platform/transfers/script.h"

namespace star {

/// A timeout that suits a script, in which a request may have to wait for all others that are open.
Cycle ample_timeout(const TransferScript& script, const FabricConfig& fabric);

}  // namespace star
