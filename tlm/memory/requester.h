#pragma once

#include <functional>
#include <set>

#include "star/memory/client.h"

namespace star::memory {

/// Issues transfer requests and moves their data, for a PEM or for a gateway's data portal.
/// It has no port on the task channel.
class Requester : public Client {
 public:
  static constexpr unsigned kMaxForwarded = 4;

  /// `memories` and `pems` must outlive it.
  Requester(Lanes& lanes, NodeId node, const Config& config, const std::set<NodeId>& memories,
            const std::set<NodeId>& pems);

  /// Asks for a transfer, in one message. A write's `data` holds its elements side by side; a
  /// read's is empty. Unless this gives kOk, nothing is sent and `done` is not called.
  Status start(NodeId memory, const Access& access, Bytes data, Done done);

  /// Sends up to kMaxPacketMessages messages on a data channel, as one packet, to the PEM that the
  /// first one's context names. Payloads, extension codes and the program's bits are kept, and the
  /// rest of each context is made anew. Gives kBusy while the channel has kMaxForwarded waiting.
  Status forward(unsigned channel, Messages packet);

  /// Takes what others forward to this node. Without it, such packets are strays.
  std::function<void(const Messages& packet)> on_forwarded;

 private:
  bool take_reply(const Messages& packet);
  bool take_piece(const Messages& packet);

  const std::set<NodeId>& pems_;
  Port request_port_;
  Port data_port_;
  Striper striper_;
};

}  // namespace star::memory
