#include "star/nic/rx_dma.h"

#include <algorithm>
#include <utility>

namespace star {

RxDma::RxDma(const NicPlace& place, Agenda& agenda, HostLink& host, Opener opener)
    : place_(place), agenda_(agenda), host_(host), opener_(std::move(opener)) {}

void RxDma::receive(const Packet& packet, PacketDone done) {
  std::optional<Frame> frame = unpack_frame(packet.bytes, place_.node);
  if (!frame) {
    ++crc_errors_;
    return done();
  }
  Stream& stream = streams_[packet.vc][frame->source];
  if (frame->order != stream.next_order) {
    // Holding its channel could block the very packet that it waits for.
    stream.early.emplace(frame->order, std::move(*frame));
    return done();
  }
  // The packet that fills a gap holds its channel until all that waited behind it is written.
  while (auto next = stream.early.extract(++stream.next_order)) {
    accept(stream, std::exchange(*frame, std::move(next.mapped())), nullptr);
  }
  accept(stream, std::move(*frame), std::move(done));
}

void RxDma::accept(Stream& stream, Frame frame, PacketDone done) {
  if (frame.header || !stream.arrival) {
    // Only a foreign sender can continue a message that it never opened; that lands nowhere.
    stream.arrival = std::make_shared<Arrival>();
  }
  if (frame.header) {
    *stream.arrival = {opener_(frame.source, *frame.header), frame.header->data_length()};
    stream.ready = std::max(stream.ready, stream.arrival->landing.ready);
  }
  agenda_.at(stream.ready, [this, &stream, arrival = stream.arrival, frame = std::move(frame),
                            done = std::move(done)]() mutable {
    write(stream, *arrival, frame, std::move(done));
  });
}

void RxDma::write(Stream& stream, Arrival& arrival, const Frame& frame, PacketDone done) {
  Landing& landing = arrival.landing;
  if (landing.on_turn) std::exchange(landing.on_turn, nullptr)();
  arrival.ok &= !frame.unreadable;
  if (arrival.ok && arrival.received < landing.length) {
    const std::size_t length =
        std::min<ptl_size_t>(frame.data.size(), landing.length - arrival.received);
    const HostLink::Result result =
        host_.write(landing.address + arrival.received, frame.data.data(), length);
    arrival.ok = result.ok;
    stream.written = result.done;
  }
  arrival.received += frame.data.size();
  if (done) agenda_.at(stream.written, std::move(done));
  if (arrival.received >= arrival.length && landing.on_landed) {
    agenda_.at(stream.written, [on_landed = std::exchange(landing.on_landed, nullptr),
                                ok = arrival.ok] { on_landed(ok); });
  }
}

}  // namespace star
