#include "star/nic/nic.h"

#include <utility>

#include "star/support/require.h"

namespace star {

Nic::Nic(const NicConfig& config, const NicPlace& place, HostMemory& memory, TxDma::Output output)
    : config_(config),
      place_(place),
      output_(std::move(output)),
      host_(config_, agenda_, memory),
      tx_(config_, place_, agenda_, host_,
          [this](Packet packet, PacketDone done) { send(std::move(packet), std::move(done)); }),
      rx_(place_, agenda_, host_,
          [this](NodeId source, const MessageHeader& header) { return open(source, header); }),
      initiator_(place_, identity_, tx_),
      target_(identity_, tx_),
      commands_(config_, place_, agenda_, host_, identity_, initiator_) {
  config_.validate();
  require_range("the number of NICs", place_.nodes, 1U, kMaxNodes);
  require_range("the NIC's node", place_.node, 0U, place_.nodes - 1);
  require_range("the NIC's data channels", place_.data_channels, 1U, kMaxDataChannels);
}

void Nic::submit(Time now, const Command& command) {
  at(now, [this, command] { commands_.submit(command); });
}

void Nic::receive(Time now, Packet packet, PacketDone done) {
  at(now + config_.rx_latency,
     [this, packet = std::move(packet), done = std::move(done)]() mutable {
       rx_.receive(packet, std::move(done));
     });
}

/// Packets for this node turn round inside the NIC.
void Nic::send(Packet packet, PacketDone done) {
  if (packet.destination != place_.node) return output_(std::move(packet), std::move(done));
  receive(agenda_.now(), std::move(packet), std::move(done));
}

Landing Nic::open(NodeId source, const MessageHeader& header) {
  if (!header.is_request()) return initiator_.open_response(header);
  return target_.open_request(commands_.ni(header.ni_kind), source, header);
}

}  // namespace star
