#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <set>

#include "star/nic/rx_dma.h"

namespace star {

/// An ACK goes out at once after this part of a window.
inline constexpr unsigned kAcksPerWindow = 16;

/// The receiving half of end-to-end reliability. It takes each lane's packets strictly
/// in sequence, and puts the lanes of a peer and VC back in one order. Lanes overtake each other as
/// a matter of course; only a gap within one draws a NACK.
///
/// Where routing reorders a lane too, a gap means nothing: packets are taken as they come, and only
/// a probe draws a NACK.
class PacketReceiver {
 public:
  /// `dma` gets each packet once, in the order sent.
  PacketReceiver(const NicConfig& config, const NicPlace& place, Agenda& agenda,
                 NicStatistics& statistics, PacketSender& sender, NicPort& port, RxDma& dma);

  /// `done` may be null.
  void receive(TrainRef train, unsigned channel, PacketDone done);

 private:
  struct Lane {
    std::uint16_t expected = 0;
    bool nacked = false;
  };
  struct Disorder {
    std::map<std::uint16_t, TrainRef> early;  ///< The sender's window bounds these.
    std::set<std::pair<std::uint8_t, std::uint16_t>> past_gaps;  ///< By lane and sequence.
  };
  /// The packets from one peer on one VC.
  struct Flow {
    std::array<Lane, kMaxDataChannels> lanes;
    std::unique_ptr<Disorder> disorder;  ///< Null until a packet comes out of turn.
    std::uint32_t next_order = 0;
    unsigned unacknowledged = 0;
    /// Of the latest packet. Channels fail in both directions, so answers take it.
    unsigned channel = 0;
    Agenda::Alarm alarm;
  };

  static Disorder& disorder_of(Flow& flow);
  bool in_sequence(Flow& flow, const Frame& frame);
  bool all_in_sequence(Flow& flow, const Train& train) const;
  void ask_again(const Flow& flow, const Frame& frame);
  void put_in_order(Flow& flow, TrainRef train, PacketDone done);
  void owe_ack(Flow& flow, NodeId peer, unsigned vc, unsigned packets);
  void answer(const Flow& flow, NodeId peer, const Frame& frame);

  const NicConfig& config_;
  const NicPlace& place_;
  Agenda& agenda_;
  NicStatistics& statistics_;
  PacketSender& sender_;
  NicPort& port_;
  RxDma& dma_;
  std::array<ByPeer<Flow>, kNicVcs> flows_;
};

}  // namespace star
