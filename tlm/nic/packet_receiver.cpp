#include "star/nic/packet_receiver.h"

#include <algorithm>
#include <bitset>
#include <utility>

namespace star {
namespace {

/// An ACK goes out at once after this part of a window.
constexpr unsigned kAcksPerWindow = 16;

}  // namespace

PacketReceiver::PacketReceiver(const NicConfig& config, const NicPlace& place, Agenda& agenda,
                               NicStatistics& statistics, PacketSender& sender, PacketOutput output,
                               Taker taker)
    : config_(config),
      place_(place),
      agenda_(agenda),
      statistics_(statistics),
      sender_(sender),
      output_(std::move(output)),
      taker_(std::move(taker)) {}

void PacketReceiver::receive(const Packet& packet, PacketDone done) {
  std::optional<Frame> frame = unpack_frame(packet.bytes, place_.node);
  if (!frame) ++statistics_.crc_errors;
  // A peer that was given up gets no answer, so that it gives up too.
  if (!frame || sender_.unreachable(frame->source)) return done();
  if (frame->kind == Frame::Kind::kAck || frame->kind == Frame::Kind::kNack) {
    sender_.hear(*frame, packet.channel);
    return done();
  }
  const NodeId peer = frame->source;
  const unsigned vc = frame->vc;
  Flow& flow = flows_[vc][peer];
  flow.channel = packet.channel;
  if (in_sequence(flow, *frame)) {
    if (peer != place_.node) statistics_.messages_delivered += packet.bytes.size() / kPayloadBytes;
    put_in_order(flow, std::move(*frame), std::move(done));
  } else {
    done();
  }
  owe_ack(flow, peer, vc);
}

bool PacketReceiver::in_sequence(Flow& flow, const Frame& frame) {
  Lane& lane = flow.lanes[frame.lane];
  const auto ahead = static_cast<std::int16_t>(frame.sequence - lane.expected);
  const bool probe = frame.kind == Frame::Kind::kProbe;
  const bool accepted = ahead == 0 && !probe;
  if (accepted) lane = {static_cast<std::uint16_t>(lane.expected + 1), false};
  if (!place_.in_order && !probe) {
    while (flow.past_gaps.erase({frame.lane, lane.expected}) != 0) ++lane.expected;
    return accepted || (ahead > 0 && flow.past_gaps.emplace(frame.lane, frame.sequence).second);
  }
  if (ahead > 0 && (!std::exchange(lane.nacked, true) || probe)) ask_again(flow, frame);
  return accepted;
}

/// Once one packet is known to be lost, the other gaps need not each wait for a timeout.
void PacketReceiver::ask_again(const Flow& flow, const Frame& frame) {
  std::bitset<kMaxDataChannels> lanes;
  lanes.set(frame.lane);
  for (const auto& [lane, sequence] : flow.past_gaps) lanes.set(lane);
  for (std::uint8_t lane = 0; lane < kMaxDataChannels; ++lane) {
    if (!lanes[lane]) continue;
    ++statistics_.nacks;
    answer(flow, frame.source,
           {Frame::Kind::kNack, place_.node, frame.vc, lane, flow.lanes[lane].expected});
  }
}

void PacketReceiver::put_in_order(Flow& flow, Frame frame, PacketDone done) {
  if (frame.order != static_cast<std::uint16_t>(flow.next_order)) {
    // Holding its channel could block the very packet that it waits for.
    flow.early.emplace(frame.order, std::move(frame));
    return done();
  }
  // The packet that fills a gap holds its channel until all that waited behind it is written.
  while (auto next = flow.early.extract(++flow.next_order)) {
    taker_(std::exchange(frame, std::move(next.mapped())), nullptr);
  }
  taker_(std::move(frame), std::move(done));
}

void PacketReceiver::owe_ack(Flow& flow, NodeId peer, unsigned vc) {
  const bool many = ++flow.unacknowledged * kAcksPerWindow >= config_.window;
  const Time due = agenda_.now() + (many ? 0 : config_.ack_delay);
  if (due >= flow.alarm.due()) return;
  agenda_.set(flow.alarm, due, [this, &flow, peer, vc] {
    flow.unacknowledged = 0;
    answer(flow, peer, Frame::acknowledgement(place_.node, vc, flow.next_order));
  });
}

/// Answers travel with the responses, which nothing ever holds up for good.
void PacketReceiver::answer(const Flow& flow, NodeId peer, const Frame& frame) {
  output_({peer, flow.channel, kResponseVc, pack_frame(frame, peer)}, [] {});
}

}  // namespace star
