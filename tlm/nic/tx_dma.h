#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <list>
#include <optional>
#include <unordered_map>

#include "star/nic/host_link.h"
#include "star/nic/wire.h"

namespace star {

/// Reads messages from the host, cuts them into packets, and stripes those over the data channels.
/// Peers take turns, a packet at a time, so that a long message holds up only its own peer.
class TxDma {
 public:
  using Output = std::function<void(Packet packet, PacketDone done)>;

  struct Job {
    NodeId peer = 0;
    MessageHeader header;
    Address address = 0;
    std::optional<Bytes> inline_data;      ///< In place of `address`.
    std::function<void(bool ok)> on_read;  ///< The host's memory is no longer needed. Optional.
  };

  TxDma(const NicConfig& config, const NicPlace& place, Agenda& agenda, HostLink& host,
        Output output);

  /// Data of up to kInlineBytes is read at once; longer data as its packets are cut.
  void send(unsigned vc, Job job);

 private:
  struct Progress {
    Job job;
    ptl_size_t bytes_cut = 0;
    Time fetched = 0;
    bool unreadable = false;
  };
  /// The messages for one peer on one VC.
  struct Stream {
    std::list<Progress> jobs;
    std::uint32_t next_order = 0;
    Time last_ready = 0;
  };
  struct Engine {
    std::unordered_map<NodeId, Stream> streams;
    std::deque<Stream*> turns;
    unsigned buffers_in_use = 0;
  };

  void fetch(Progress& progress, Bytes& data);
  void pump(unsigned vc);
  void cut_packet(unsigned vc, Stream& stream);

  const NicConfig& config_;
  const NicPlace& place_;
  Agenda& agenda_;
  HostLink& host_;
  Output output_;
  std::array<Engine, kNicVcs> engines_;
};

}  // namespace star
