#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <unordered_map>

#include "star/nic/agenda.h"
#include "star/nic/nic_statistics.h"
#include "star/nic/wire.h"

namespace star {

using PacketOutput = std::function<void(Packet packet, PacketDone done)>;

/// The sending half of end-to-end reliability. It stripes the packets for each peer and VC over
/// lanes, one for each data channel, and keeps them until they are acknowledged. A NACK sends one
/// lane again from the packet that is missing; a timeout sends a probe that draws one.
///
/// A channel that times out twice in a row is avoided for a while. A peer that gives no answer
/// for NicConfig::peer_timeout is unreachable, for good.
class PacketSender {
 public:
  std::function<void(NodeId peer, unsigned vc)> on_room;
  std::function<void(NodeId peer)> on_unreachable;

  PacketSender(const NicConfig& config, const NicPlace& place, Agenda& agenda,
               NicStatistics& statistics, PacketOutput output);

  bool unreachable(NodeId peer) const;

  /// Takes a place in the window for a packet, if there is one; else on_room is called later.
  bool reserve(NodeId peer, unsigned vc);

  /// Numbers a frame that has a place, and sends it. `left` is called once it has left the NIC.
  void send(NodeId node, Frame frame, Action left);

  /// For an ACK or a NACK, with the channel that brought it.
  void hear(const Frame& answer, unsigned channel);

  /// Between these the peer owes this NIC a message, so it is probed if it falls silent.
  void await(NodeId node);
  void end_await(NodeId node);

 private:
  struct Sent {
    Bytes bytes;
    std::uint8_t lane;
    std::uint16_t sequence;
    unsigned channel = 0;
    Time left_at = kNever;  ///< kNever while it waits in the port.
    bool late = false;      ///< It has timed out, or been sent again.
  };
  /// The packets for one peer on one VC.
  struct Flow {
    std::deque<Sent> unacknowledged;
    std::uint32_t oldest = 0;  ///< The order of the first of those.
    unsigned reserved = 0;
    unsigned next_lane = 0;
    std::array<std::uint16_t, kMaxDataChannels> next_sequence{};
    unsigned strikes = 0;  ///< Timeouts in a row that drew no answer.
    Time first_strike_at = 0;
    unsigned refusals = 0;  ///< NACKs since the last progress.
    Time first_refusal_at = 0;
    Time progress_at = 0;
    Time round_trip = 0;  ///< Smoothed.
    Agenda::Alarm alarm;
  };
  struct Peer {
    NodeId node = 0;
    std::array<Flow, kNicVcs> flows;
    std::array<Time, kMaxDataChannels> avoided_until{};
    std::uint64_t awaited = 0;
    Agenda::Alarm probe;
    bool unreachable = false;
  };

  Peer& peer_at(NodeId node);
  unsigned usable_channel(const Peer& peer, unsigned from) const;
  void transmit(Peer& peer, unsigned vc, std::uint32_t order, Action left);
  void put_out(Peer& peer, unsigned vc, std::uint32_t order, Bytes bytes, Action left);
  void go_back(Peer& peer, unsigned vc, unsigned lane, std::uint16_t sequence);
  void acknowledge(Peer& peer, unsigned vc, std::uint32_t order);
  Time deadline(const Flow& flow) const;
  Time patience(const Flow& flow) const;
  void watch(Peer& peer, unsigned vc);
  void time_out(Peer& peer, unsigned vc);
  void avoid(Peer& peer, unsigned channel, Time duration);
  void probe_later(Peer& peer);
  void give_up(Peer& peer);

  const NicConfig& config_;
  const NicPlace& place_;
  Agenda& agenda_;
  NicStatistics& statistics_;
  PacketOutput output_;
  std::unordered_map<NodeId, Peer> peers_;
};

}  // namespace star
