#pragma once

#include <cstdint>

#include "star/channel/channel_core.h"
#include "star/channel/link_config.h"
#include "star/channel/link_word.h"
#include "star/message/message.h"
#include "star/message/packet.h"

namespace star {

/// A message that an outgoing selector gives to an OMB.
struct Transmission {
  PortId port = 0;
  PortId physical = 0;  ///< The port whose OMB and fibers carry it.
  Package package;
  std::uint32_t sequence = 0;  ///< Of a package from the resend queue, as is `replay`.
  bool replay = false;
  unsigned extra_fibers = 0;
  bool dark = false;
  Message errors{};
};

/// Watches links, and changes nothing. `port` is the end at which the thing happens, `physical` the
/// same for a physical channel, and `now` the model's clock. LinkTiming says when each later stage
/// sees a message.
class LinkProbe {
 public:
  virtual ~LinkProbe() = default;

  /// A node has a packet that it will send through `port`.
  virtual void offered(PortId /*port*/, const Packet& /*packet*/, Cycle /*now*/) {}

  virtual void logged(PortId /*port*/, const Package& /*package*/, std::uint32_t /*sequence*/,
                      Cycle /*now*/) {}
  virtual void transmitted(const Transmission& /*sent*/, Cycle /*now*/) {}
  virtual void word_sent(PortId /*port*/, const LinkWord& /*word*/, bool /*hit*/, Cycle /*now*/) {}

  /// Not for messages that need no check, because nothing hit them.
  virtual void checked(PortId /*physical*/, const DecodedMessage& /*message*/, Cycle /*now*/) {}
  virtual void released(PortId /*port*/, const Package& /*package*/, bool /*accepted*/,
                        Cycle /*now*/) {}

  /// Not for link words that need no check. The report's `empty` stands for CreditGates' `settled`.
  virtual void credit_heard(PortId /*port*/, const CreditReport& /*credit*/, Cycle /*now*/) {}

  /// The port asks the control channels to report on it; a report about it has come.
  virtual void report_wanted(PortId /*port*/, Cycle /*now*/) {}
  virtual void report_heard(PortId /*port*/, const LinkMessage& /*report*/, Cycle /*now*/) {}

  /// A step of the ladder was picked.
  virtual void stepped(const Recovery& /*step*/, Cycle /*now*/) {}

  /// The core's state, or its credits, may have changed.
  virtual void changed(PortId /*port*/, const ChannelCore& /*core*/, Cycle /*now*/) {}
};

}  // namespace star
