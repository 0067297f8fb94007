#include "star/nic/rx_dma.h"

#include <algorithm>
#include <utility>

namespace star {

RxDma::RxDma(Agenda& agenda, PacketSender& sender, Opener opener)
    : agenda_(agenda), sender_(sender), opener_(std::move(opener)) {}

void RxDma::accept(Frame frame, PacketDone done) {
  Stream& stream = streams_[frame.vc][frame.source];
  // Only a foreign sender can leave a message unfinished. An empty packet may belong to none.
  if (frame.header) cut_off(stream, frame.source);
  const std::shared_ptr<Arrival> arrival = frame.header ? start(stream, frame) : stream.open;
  if (!arrival) return done ? done() : void();

  arrival->received += frame.data.size();
  const bool last = arrival->received >= arrival->length;
  if (!last && !stream.open) sender_.await(frame.source);
  if (last && stream.open) sender_.end_await(frame.source);
  stream.open = last ? nullptr : arrival;
  agenda_.at(stream.ready, [this, &stream, arrival, last, frame = std::move(frame),
                            done = std::move(done)]() mutable {
    write(stream, *arrival, frame);
    if (done) agenda_.at(stream.written, std::move(done));
    if (last) finish(stream, *arrival);
  });
}

std::shared_ptr<RxDma::Arrival> RxDma::start(Stream& stream, const Frame& frame) {
  const MessageHeader& header = *frame.header;
  auto arrival = std::make_shared<Arrival>(Arrival{opener_(frame.source, header)});
  arrival->length = header.bytes_sent_for(arrival->landing.length);
  stream.ready = std::max(stream.ready, arrival->landing.ready);
  return arrival;
}

void RxDma::write(Stream& stream, Arrival& arrival, const Frame& frame) {
  Landing& landing = arrival.landing;
  if (landing.on_turn) std::exchange(landing.on_turn, nullptr)();
  if (frame.unreadable) arrival.failure = PTL_NI_SEGV;
  const ptl_size_t before = std::exchange(arrival.written, arrival.written + frame.data.size());
  if (arrival.failure != PTL_NI_OK) return;

  HostLink::Result result{true, 0};
  if (landing.combine) {
    arrival.whole.insert(arrival.whole.end(), frame.data.begin(), frame.data.end());
    if (arrival.written >= arrival.length) result = landing.combine(arrival.whole);
  } else if (before < landing.length) {
    result = landing.host->write(landing.region, landing.offset + before, frame.data.data(),
                                 std::min<ptl_size_t>(frame.data.size(), landing.length - before));
  }
  if (!result.ok) arrival.failure = PTL_NI_SEGV;
  stream.written = std::max(stream.written, result.done);
}

void RxDma::finish(const Stream& stream, Arrival& arrival) {
  if (!arrival.landing.on_landed) return;
  agenda_.at(stream.written, [on_landed = std::move(arrival.landing.on_landed),
                              failure = arrival.failure] { on_landed(failure); });
}

void RxDma::cut_off(Stream& stream, NodeId peer) {
  if (!stream.open) return;
  sender_.end_await(peer);
  agenda_.at(stream.ready, [this, &stream, arrival = std::exchange(stream.open, nullptr)] {
    arrival->failure = PTL_NI_UNDELIVERABLE;
    finish(stream, *arrival);
  });
}

void RxDma::abandon(NodeId peer) {
  for (auto& streams : streams_) cut_off(streams[peer], peer);
}

}  // namespace star
