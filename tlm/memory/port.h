#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <list>
#include <vector>

#include "star/memory/formats.h"
#include "star/memory/lanes.h"

namespace star::memory {

enum class Channels : std::uint8_t { kData, kRequest, kTask };

/// One node's end of one kind of channel, in packets. A block can send and hear only on the
/// channels of the ports that it has: that is what keeps task memory apart.
class Port {
 public:
  /// A channel and way stops returning credits while this many of its packets are not finished.
  static constexpr unsigned kWindow = 4;

  /// Must call `finished` once, when it has room for another packet.
  using Receiver = std::function<void(const Messages& packet, const Action& finished)>;

  /// Takes a packet at once, and says whether it was awaited.
  using Sink = std::function<bool(const Messages& packet)>;

  /// It must outlive the run.
  Port(Lanes& lanes, NodeId node, Channels kind);
  Port(const Port&) = delete;
  Port& operator=(const Port&) = delete;

  NodeId node() const { return node_; }
  unsigned channels() const { return streams_.size() / kVcs; }

  /// Packets that come a way with neither of these are strays.
  void listen(Way way, Receiver receiver);
  void sink(Way way, Sink sink);

  /// Pads the data to whole payloads.
  Messages make_packet(NodeId destination, Way way, const Payload& header,
                       const Bytes& data = {}) const;

  /// Queues a packet of at least one message, to leave from clock `ready`. `channel` counts within
  /// the port; throws std::out_of_range if there is no such one. It sets each context's VC and
  /// valid bit.
  void send(unsigned channel, Way way, Messages packet, Action left = {}, Cycle ready = 0);

  /// Packets that have not left.
  std::size_t backlog(unsigned channel, Way way) const {
    return streams_.at(place(channel, way)).outgoing.size();
  }

 private:
  friend class Lanes;

  struct Outgoing {
    Messages packet;
    Action left;
    Cycle ready;
    std::size_t sent = 0;
  };
  /// One way of one channel.
  struct Stream {
    std::list<Outgoing> outgoing;
    Messages incoming;
    unsigned unfinished = 0;

    bool ready(Cycle now) const { return !outgoing.empty() && outgoing.front().ready <= now; }
  };

  static std::size_t place(std::size_t channel, Way way) {
    return channel * kVcs + static_cast<unsigned>(way);
  }

  // These number channels as the bundle does.
  bool waiting(unsigned channel, Cycle now) const;
  bool take(unsigned channel, Way way, Cycle now, Package& package);
  bool receive(unsigned channel, Way way, const Package& package);
  void finish(unsigned channel, Way way);

  Lanes& lanes_;
  const ContextLayout& layout_;
  const NodeId node_;
  const Channels kind_;
  const unsigned first_channel_;
  std::array<Receiver, kVcs> receivers_;
  std::vector<Stream> streams_;
};

}  // namespace star::memory
