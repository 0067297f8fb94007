#pragma once

#include <array>
#include <cstdint>
#include <functional>

#include "star/nic/command_slots.h"
#include "star/nic/host_link.h"
#include "star/nic/packet_sender.h"

namespace star {

/// Told once, with PTL_NI_OK or why not.
using Completion = std::function<void(ptl_ni_fail_t failure)>;

/// Reads messages from the host and cuts them into packets. Peers take turns, a packet or a train
/// at a time, so that a long message holds up only its own peer.
///
/// Of a put beyond NicConfig::eager_limit, the rest goes only once the target has matched it and
/// pulled what it has room for. The peer's later messages wait, which keeps them in order.
class TxDma {
 public:
  struct Job {
    NodeId peer = 0;
    MessageHeader header;
    HostLink* host = nullptr;
    Region region{};
    ptl_size_t offset = 0;
    Bytes given{};         ///< The start of the data, or all of it; the rest is in `region`.
    Completion on_read{};  ///< The host's memory is no longer needed. Optional.
    CommandSlots* slots = nullptr;  ///< Of which it holds one, if any.
  };

  TxDma(const NicConfig& config, Agenda& agenda, NicStatistics& statistics, PacketSender& sender);

  /// Data of up to kInlineBytes is read at once; longer data as its packets are cut.
  void send(unsigned vc, Job job);

  /// The peer wants `pull.length` bytes in all, of the put that it has matched.
  void grant(NodeId peer, const MessageHeader& pull);

  void abandon(NodeId peer);

 private:
  struct Progress {
    void recycle() {
      job.region = {};
      job.on_read = nullptr;
    }

    Job job;
    ptl_size_t allowed = 0;  ///< Bytes that may be cut.
    ptl_size_t bytes_cut = 0;
    Time fetched = 0;
    bool awaits_pull = false;
    bool opened = false;
    bool unreadable = false;
  };
  /// The messages for one peer on one VC.
  struct Stream {
    Ring<Recycled<Progress>> jobs;
    NodeId peer = 0;
    bool has_turn = false;
    Time last_ready = 0;
  };
  struct Engine {
    ByPeer<Stream> streams;
    Ring<Stream*> turns;
    unsigned buffers_in_use = 0;
  };

  static void fetch(Progress& progress, std::uint8_t* data, ptl_size_t from, std::size_t length);
  void resume(Stream& stream, unsigned vc);
  void pump(unsigned vc);
  unsigned packets_wanted(const Stream& stream) const;
  bool advance(unsigned vc, Stream& stream, unsigned packets);
  void cut(unsigned vc, Stream& stream, unsigned packets);
  void finish(Stream& stream, ptl_ni_fail_t failure);

  const NicConfig& config_;
  Agenda& agenda_;
  NicStatistics& statistics_;
  PacketSender& sender_;
  std::array<Engine, kNicVcs> engines_;
};

}  // namespace star
