#pragma once

#include <functional>

#include "star/nic/agenda.h"
#include "star/nic/nic_probe.h"
#include "star/nic/nic_statistics.h"
#include "star/nic/train.h"

namespace star {

using PacketOutput = std::function<void(Packet packet, PacketDone done)>;

/// Takes a NIC's trains to their destinations as they are: they get no CRCs unless an error hits.
class TrainCarrier {
 public:
  virtual ~TrainCarrier() = default;

  /// A train of several starts on `channel`, and has one for each lane. `left` may be null.
  virtual void carry(NodeId from, TrainRef train, unsigned channel, unsigned vc,
                     PacketDone left) = 0;
};

/// Where a NIC meets the network. Packets for its own node turn round here.
class NicPort {
 public:
  /// Gets what has passed the CRCs, with its channel. `done` may be null.
  std::function<void(TrainRef train, unsigned channel, PacketDone done)> on_arrival;
  ProbeSlot<NicProbe> probe;

  NicPort(const NicConfig& config, const NicPlace& place, Agenda& agenda, NicStatistics& statistics,
          PacketOutput output);

  /// In place of the output, for trains of at most so many packets. It must outlive the run.
  void set_carrier(TrainCarrier& carrier, unsigned longest_train) {
    carrier_ = &carrier;
    longest_train_ = longest_train;
  }
  unsigned longest_train() const { return longest_train_; }

  /// `left`, which may be null, is called once it has left the NIC.
  void send(TrainRef train, unsigned channel, unsigned vc, PacketDone left);

  /// For what has been through the pipeline of NicConfig::rx_latency.
  void take(const Packet& packet, PacketDone done);
  void take(TrainRef train, unsigned channel, unsigned vc, PacketDone done);

 private:
  void show(const Train& train, unsigned channel, unsigned vc, bool leaves) const;

  const NicConfig& config_;
  const NicPlace& place_;
  Agenda& agenda_;
  NicStatistics& statistics_;
  PacketOutput output_;
  TrainCarrier* carrier_ = nullptr;
  unsigned longest_train_ = 1;
};

}  // namespace star
