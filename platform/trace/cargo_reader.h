#pragma once

#include <deque>
#include <map>
#include <tuple>
#include <utility>

#include "star/fabric/fabric.h"
#include "star/message/packet.h"

#include "platform/trace/journey.h"

namespace star {

/// Tells from their contents what the messages are that nodes send: traffic, or a NIC's packets.
class CargoReader {
 public:
  explicit CargoReader(Fabric& fabric) : fabric_(fabric) {}

  void offered(PortId port, const Packet& packet, Cycle now);

  /// For each message that enters at a node's port. Gives the number of its packet too.
  std::pair<std::uint64_t, Cargo> read(PortId port, const Package& package);

 private:
  struct Stream {
    std::deque<std::pair<Payload, Cargo>> offered;  ///< Each with its first message's payload.
    std::uint64_t packet = 0;
    Cargo cargo;
  };

  Cargo describe(const Packet& packet, Cycle now);

  Fabric& fabric_;
  std::map<std::pair<PortId, unsigned>, Stream> streams_;  ///< By port and VC.
  /// The highest sequence number so far, by source, destination, VC and lane.
  std::map<std::tuple<NodeId, NodeId, unsigned, unsigned>, std::uint16_t> newest_;
  std::uint64_t packets_ = 0;
};

}  // namespace star
