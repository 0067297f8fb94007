#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>

#include "star/nic/by_peer.h"
#include "star/nic/nic_port.h"
#include "star/support/ring.h"

namespace star {

/// The sending half of end-to-end reliability. It stripes the packets for each peer and VC over
/// lanes, one for each data channel, and keeps them until they are acknowledged. A NACK sends one
/// lane again from the packet that is missing; a timeout sends a probe that draws one.
///
/// A channel that times out twice in a row is avoided for a while. A peer that gives no answer
/// for NicConfig::peer_timeout is unreachable, for good.
class PacketSender {
 public:
  std::function<void(NodeId peer, unsigned vc)> on_room;
  std::function<void(unsigned vc, unsigned packets)> on_left;  ///< Of those given to send().
  std::function<void(NodeId peer)> on_unreachable;

  PacketSender(const NicConfig& config, const NicPlace& place, Agenda& agenda,
               NicStatistics& statistics, NicPort& port);

  bool unreachable(NodeId peer) const {
    return statistics_.unreachable_peers != 0 && was_given_up(peer);
  }

  unsigned longest_train() const { return port_.longest_train(); }

  /// Takes places in the window for up to so many packets, and says how many. If there is none,
  /// on_room is called later.
  unsigned reserve(NodeId peer, unsigned vc, unsigned packets = 1);

  /// Numbers packets that have their places, and sends them.
  void send(TrainRef train) {
    Peer& peer = peer_at(train->destination);
    send(peer, std::move(train), /*given=*/true);
  }

  /// For an ACK or a NACK, with the channel that brought it.
  void hear(const Frame& answer, unsigned channel);

  /// Between these the peer owes this NIC a message, so it is probed if it falls silent.
  void await(NodeId node);
  void end_await(NodeId node);

 private:
  struct Sent {
    TrainRef train;
    Time left_at = kNever;  ///< kNever while it waits in the port.
    std::uint32_t order = 0;
    std::uint8_t channel = 0;
    bool late = false;  ///< It has timed out, or been sent again.
  };
  /// The packets for one peer on one VC.
  struct Flow {
    Ring<Sent> unacknowledged;
    std::uint32_t oldest = 0;  ///< The order of the first of those,
    std::uint32_t next = 0;    ///< and of the next to be sent.
    unsigned reserved = 0;
    unsigned next_lane = 0;
    std::array<std::uint16_t, kMaxDataChannels> next_sequence{};
    unsigned strikes = 0;   ///< Timeouts in a row that drew no answer.
    unsigned refusals = 0;  ///< NACKs since the last progress.
    Time first_strike_at = 0;
    Time first_refusal_at = 0;
    Time progress_at = 0;
    Time round_trip = 0;  ///< Smoothed.
    Agenda::Alarm alarm;
  };
  struct Peer {
    PacketSender* sender = nullptr;  ///< Keeps a callback within what a PacketDone holds in place.
    NodeId node = 0;
    bool unreachable = false;
    std::array<Flow, kNicVcs> flows;
    std::unique_ptr<std::array<Time, kMaxDataChannels>> avoided_until;  ///< Null if none ever was.
    std::uint64_t awaited = 0;
    Agenda::Alarm probe;
  };

  Peer& peer_at(NodeId node);
  bool was_given_up(NodeId peer) const;
  bool avoids(const Peer& peer, unsigned channel) const;
  bool avoids_any(const Peer& peer) const;
  unsigned usable_channel(const Peer& peer, unsigned from) const;
  void send(Peer& peer, TrainRef train, bool given);
  void put_out(Peer& peer, unsigned vc, Sent& sent, TrainRef train, bool given);
  void note_left(Flow& flow, std::uint32_t order, unsigned packets);
  void break_up(Flow& flow) const;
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
  NicPort& port_;
  ByPeer<Peer> peers_;
};

}  // namespace star
