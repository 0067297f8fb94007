#pragma once

#include "star/channel/incoming_selector.h"
#include "star/channel/outgoing_selector.h"
#include "star/channel/resend_queue.h"

namespace star {

/// What one end of a channel keeps, whichever physical channel carries it. The OMB and the EDC pipe
/// stay with their fibers.
struct ChannelCore {
  ResendQueue resend_queue;
  IncomingSelector incoming_selector;
  OutgoingSelector outgoing_selector;
};

}  // namespace star
