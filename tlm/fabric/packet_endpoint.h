#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <optional>
#include <vector>

#include "star/fabric/congestion_control.h"
#include "star/message/packet.h"

namespace star {

/// Cuts packets into messages at the first nodes of a fabric, and joins them again.
class PacketEndpoint : public Endpoint {
 public:
  /// A lane and VC keeps returning credits until this many of its packets are not yet done.
  static constexpr unsigned kReceiveWindow = 4;

  using Receiver = std::function<void(NodeId node, Packet packet)>;

  /// Takes VCs 0 to `vcs` - 1.
  PacketEndpoint(Fabric& fabric, unsigned nodes, unsigned vcs);

  /// Puts packets under a control, which must outlive the run. `source_of` reads a packet's sender.
  void set_congestion(CongestionControl& control,
                      std::optional<NodeId> (*source_of)(const Bytes&)) {
    congestion_ = &control;
    source_of_ = source_of;
  }

  /// Whether a packet fits this endpoint's channels and VCs, and is of a legal size.
  bool carries(const Packet& packet) const;

  /// Queues a packet for the fabric's next clock. `done` is called once all of it has left.
  void send(NodeId node, Packet packet, PacketDone done);

  /// The receiver has finished with one packet of this lane and VC.
  void finish(NodeId node, unsigned channel, unsigned vc);

  /// The first clock for which hand_over() has something, or kNever.
  Cycle next_news() const { return news_.empty() ? kNever : news_.front().due; }

  /// Reports the packets that have left or arrived by clock `now`.
  void hand_over(Cycle now, const Receiver& receiver);

  bool waiting(Lane lane, Cycle now) const override;
  bool take(Lane lane, unsigned vc, Cycle now, Package& package) override;
  bool receive(Lane lane, const Package& package, Cycle now) override;

 private:
  struct Outgoing {
    Packet packet;
    PacketDone done;
  };
  /// One VC of one lane.
  struct Stream {
    std::list<Outgoing> outgoing;  ///< Unlike a deque, holds no memory while empty.
    std::size_t bytes_sent = 0;
    Bytes incoming;
    unsigned unfinished = 0;
  };
  struct News {
    Cycle due;
    NodeId node;
    Packet arrived;
    PacketDone left;  ///< Set for a packet that has left, instead of `arrived`.
  };

  /// Nothing for a node that is not served.
  std::optional<std::size_t> first_stream(Lane lane) const;

  bool bring_forward(Stream& stream, Lane lane, Cycle now);

  Fabric& fabric_;
  NodePorts& ports_;
  const ContextLayout layout_;
  const unsigned nodes_;
  const unsigned vcs_;
  std::vector<Stream> streams_;
  std::deque<News> news_;
  CongestionControl* congestion_ = nullptr;
  std::optional<NodeId> (*source_of_)(const Bytes&) = nullptr;
};

}  // namespace star
