#pragma once

#include <cstdint>

#include "star/nic/command_queue.h"
#include "star/nic/initiator.h"
#include "star/nic/rx_dma.h"
#include "star/nic/target.h"
#include "star/nic/tx_dma.h"

namespace star {

/// A Portals 4 NIC for one process: its units, and the wiring between them.
/// Its inputs take the time at which they happen; nothing runs until run_until().
class Nic {
 public:
  /// `output` takes packets for other nodes; what it calls back must go through at().
  /// Throws std::invalid_argument for a bad setting.
  Nic(const NicConfig& config, const NicPlace& place, HostMemory& memory, TxDma::Output output);
  Nic(const Nic&) = delete;
  Nic& operator=(const Nic&) = delete;

  void submit(Time now, const Command& command);

  /// The packet is on one of the NIC's VCs.
  void receive(Time now, Packet packet, PacketDone done);

  void at(Time now, Action action) { agenda_.at(now, std::move(action)); }

  Time next_due() const { return agenda_.next_due(); }
  void run_until(Time limit) { agenda_.run_until(limit); }

  const NicPlace& place() const { return place_; }
  const ListStatistics& list_statistics() const { return commands_.list_statistics(); }
  std::uint64_t crc_errors() const { return rx_.crc_errors(); }

 private:
  void send(Packet packet, PacketDone done);
  Landing open(NodeId source, const MessageHeader& header);

  const NicConfig config_;
  const NicPlace place_;
  const TxDma::Output output_;
  Agenda agenda_;
  Identity identity_;
  HostLink host_;
  TxDma tx_;
  RxDma rx_;
  Initiator initiator_;
  Target target_;
  CommandQueue commands_;
};

}  // namespace star
