#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <unordered_map>

#include "star/nic/host_link.h"
#include "star/nic/wire.h"

namespace star {

/// Where a message's data goes. Bytes past `length` are thrown away.
struct Landing {
  Address address = 0;
  ptl_size_t length = 0;
  Time ready = 0;  ///< Nothing is written before.
  Action on_turn;  ///< Runs after the peer's earlier writes and before its later ones. Optional.
  std::function<void(bool ok)> on_landed;  ///< Not ok if either end had a bad address. Optional.
};

/// Checks arriving packets, puts each peer's back in order, and writes their data to the host.
/// It receives a message from every peer and VC at once.
class RxDma {
 public:
  /// Called in the order in which a peer sent its messages.
  using Opener = std::function<Landing(NodeId source, const MessageHeader& header)>;

  RxDma(const NicPlace& place, Agenda& agenda, HostLink& host, Opener opener);

  void receive(const Packet& packet, PacketDone done);

  /// Packets dropped for a bad CRC. Each stalls its stream for good, as nothing resends it.
  std::uint64_t crc_errors() const { return crc_errors_; }

 private:
  struct Arrival {
    Landing landing;
    ptl_size_t length = 0;
    ptl_size_t received = 0;
    bool ok = true;
  };
  /// The packets from one peer on one VC.
  struct Stream {
    std::uint32_t next_order = 0;
    std::map<std::uint32_t, Frame> early;
    std::shared_ptr<Arrival> arrival;
    Time ready = 0;
    Time written = 0;
  };

  void accept(Stream& stream, Frame frame, PacketDone done);
  void write(Stream& stream, Arrival& arrival, const Frame& frame, PacketDone done);

  const NicPlace& place_;
  Agenda& agenda_;
  HostLink& host_;
  Opener opener_;
  std::array<std::unordered_map<NodeId, Stream>, kNicVcs> streams_;
  std::uint64_t crc_errors_ = 0;
};

}  // namespace star
