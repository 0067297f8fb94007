#pragma once

#include "star/channel/edc_pipe.h"
#include "star/channel/incoming_selector.h"
#include "star/channel/omb.h"
#include "star/channel/outgoing_selector.h"
#include "star/channel/resend_queue.h"

namespace star {

/// One end of a channel: it sends in one direction and receives from the other.
struct ChannelCore {
  ResendQueue resend_queue;
  EdcPipe edc_pipe;
  OutgoingSelector outgoing_selector;
  IncomingSelector incoming_selector;
  Omb omb;
};

}  // namespace star
