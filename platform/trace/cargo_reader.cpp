#include "platform/trace/cargo_reader.h"

#include <cstring>

#include "star/trace/nic_names.h"

#include "platform/traffic/stamp.h"

namespace star {

void CargoReader::offered(PortId port, const Packet& packet, Cycle now) {
  Payload first;
  std::memcpy(&first, packet.bytes.data(), sizeof(first));
  streams_[{port, packet.vc}].offered.emplace_back(first, describe(packet, now));
}

Cargo CargoReader::describe(const Packet& packet, Cycle now) {
  Cargo cargo;
  cargo.ready = now;
  const std::optional<Frame> frame = unpack_frame(packet.bytes, packet.destination);
  if (!frame) return cargo;
  cargo.what = packet_kind_names().at(packet_kind(frame)).c_str();
  if (frame->kind != Frame::Kind::kData) return cargo;
  cargo.number = frame->order;
  const auto [newest, fresh] = newest_.try_emplace(
      {frame->source, packet.destination, frame->vc, frame->lane}, frame->sequence);
  cargo.retransmit = !fresh && static_cast<std::int16_t>(frame->sequence - newest->second) <= 0;
  if (!cargo.retransmit) newest->second = frame->sequence;
  return cargo;
}

std::pair<std::uint64_t, Cargo> CargoReader::read(PortId port, const Package& package) {
  const ContextLayout& layout = fabric_.config().context;
  const unsigned channel = fabric_.nodes().channel(port - fabric_.ports().first_node_port());
  if (const auto stamp =
          Stamp::open(layout, package, layout.destination.of(package.context), channel)) {
    std::uint64_t& packet = streams_[{port, layout.vc.of(package.context)}].packet;
    if (stamp->part.first) packet = packets_++;
    return {packet, {"traffic", stamp->sequence, false, stamp->generated}};
  }
  Stream& stream = streams_[{port, layout.vc.of(package.context)}];
  if (layout.first.set_in(package.context)) {
    stream.packet = packets_++;
    stream.cargo = {};
    for (bool found = false; !found && !stream.offered.empty(); stream.offered.pop_front()) {
      const auto& [first, cargo] = stream.offered.front();
      found = first.low == package.payload.low && first.high == package.payload.high;
      if (found) stream.cargo = cargo;
    }
  } else if (stream.cargo.ready) {
    ++*stream.cargo.ready;  // A packet's messages can leave only one in a clock.
  }
  return {stream.packet, stream.cargo};
}

}  // namespace star
