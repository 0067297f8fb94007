#pragma once

#include <memory>

#include "star/nic/logical_ni.h"
#include "star/nic/rx_dma.h"
#include "star/nic/tx_dma.h"

namespace star {

/// Serves the puts and gets that arrive: has each matched, moves its data, and responds.
class Target {
 public:
  Target(const Identity& identity, TxDma& tx) : identity_(identity), tx_(tx) {}

  Landing open_request(LogicalNi& ni, NodeId source, const MessageHeader& request);

 private:
  void acknowledge(LogicalNi& ni, NodeId source, Delivery& put, bool ok);
  void reply(LogicalNi& ni, NodeId source, const std::shared_ptr<Delivery>& get);

  const Identity& identity_;
  TxDma& tx_;
};

}  // namespace star
