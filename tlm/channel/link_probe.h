#pragma once

#include <cstdint>

#include "star/channel/channel_core.h"
#include "star/channel/link_config.h"
#include "star/channel/link_word.h"

namespace star {

/// Watches links, and changes nothing. `port` is the end at which the thing happens, and `now`
/// the model's clock; LinkTiming says when each later stage sees a message.
class LinkProbe {
 public:
  virtual ~LinkProbe() = default;

  virtual void logged(PortId port, const Package& package, std::uint32_t sequence, Cycle now) = 0;

  /// `sequence` and `replay` apply to a package from the resend queue.
  virtual void transmitted(PortId port, const Package& package, std::uint32_t sequence, bool replay,
                           const Message& errors, Cycle now) = 0;

  /// Only for messages that were hit, or that came through a cut.
  virtual void checked(PortId port, const DecodedMessage& message, Cycle now) = 0;

  virtual void released(PortId port, const Package& package, bool accepted, Cycle now) = 0;
  virtual void word_sent(PortId port, const LinkWord& word, bool hit, Cycle now) = 0;

  /// The core's state, or its credits, may have changed.
  virtual void changed(PortId port, const ChannelCore& core, Cycle now) = 0;
};

}  // namespace star
