#include "star/nic/nic_port.h"

#include <utility>

#include "star/support/hints.h"

namespace star {

NicPort::NicPort(const NicConfig& config, const NicPlace& place, Agenda& agenda,
                 NicStatistics& statistics, PacketOutput output)
    : config_(config),
      place_(place),
      agenda_(agenda),
      statistics_(statistics),
      output_(std::move(output)) {}

void NicPort::send(TrainRef train, unsigned channel, unsigned vc, PacketDone left) {
  if (STAR_UNLIKELY(probe)) show(*train, channel, vc, /*leaves=*/true);
  const NodeId destination = train->destination;
  if (destination == place_.node) {
    train->first_arrived = agenda_.now() + config_.rx_latency;
    const Time due = train->first_arrived + (train->packets == 1 ? 0 : train->spread);
    agenda_.at(due,
               [this, train = std::move(train), channel, vc, left = std::move(left)]() mutable {
                 take(std::move(train), channel, vc, std::move(left));
               });
  } else if (carrier_ != nullptr) {
    carrier_->carry(place_.node, std::move(train), channel, vc, std::move(left));
  } else {
    output_({destination, channel, vc, pack_frame(*train, destination)},
            left ? std::move(left) : PacketDone([] {}));
  }
}

void NicPort::take(const Packet& packet, PacketDone done) {
  if (probe) probe->received(packet);
  TrainRef train = Train::make(place_.node);
  if (!unpack_frame(packet.bytes, place_.node, *train)) {
    ++statistics_.crc_errors;
    return done ? done() : void();
  }
  train->length = train->data.size();
  on_arrival(std::move(train), packet.channel, std::move(done));
}

void NicPort::take(TrainRef train, unsigned channel, unsigned vc, PacketDone done) {
  if (STAR_UNLIKELY(probe)) show(*train, channel, vc, /*leaves=*/false);
  on_arrival(std::move(train), channel, std::move(done));
}

void NicPort::show(const Train& train, unsigned channel, unsigned vc, bool leaves) const {
  for (unsigned number = 0; number < train.packets; ++number) {
    const TrainRef one =
        train.packets == 1 ? TrainRef() : train.packet(number, place_.data_channels);
    const Packet packet{train.destination, one ? one->lane : channel, vc,
                        pack_frame(one ? *one : train, train.destination)};
    leaves ? probe->sent(packet) : probe->received(packet);
  }
}

}  // namespace star
