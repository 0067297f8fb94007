#include "star/nic/packet_receiver.h"

#include <algorithm>
#include <bitset>
#include <utility>

namespace star {

PacketReceiver::PacketReceiver(const NicConfig& config, const NicPlace& place, Agenda& agenda,
                               NicStatistics& statistics, PacketSender& sender, NicPort& port,
                               RxDma& dma)
    : config_(config),
      place_(place),
      agenda_(agenda),
      statistics_(statistics),
      sender_(sender),
      port_(port),
      dma_(dma) {
  port.on_arrival = [this](TrainRef train, unsigned channel, PacketDone done) {
    receive(std::move(train), channel, std::move(done));
  };
}

void PacketReceiver::receive(TrainRef train, unsigned channel, PacketDone done) {
  const NodeId peer = train->source;
  const unsigned vc = train->vc;
  const unsigned packets = train->packets;
  // A peer that was given up gets no answer, so that it gives up too.
  if (sender_.unreachable(peer)) return done ? done() : void();
  if (train->kind == Frame::Kind::kAck || train->kind == Frame::Kind::kNack) {
    sender_.hear(*train, channel);
    return done ? done() : void();
  }
  Flow& flow = flows_[vc][peer];
  flow.channel = packets == 1 ? channel : (channel + packets - 1) % place_.data_channels;
  if (packets == 1 ? in_sequence(flow, *train) : all_in_sequence(flow, *train)) {
    if (peer != place_.node) statistics_.messages_delivered += train->messages();
    put_in_order(flow, std::move(train), std::move(done));
  } else if (packets > 1) {
    for (unsigned number = 0; number < packets; ++number) {
      const TrainRef one = train->packet(number, place_.data_channels);
      receive(one, one->lane, number + 1 == packets ? std::exchange(done, nullptr) : nullptr);
    }
    return;
  } else if (done) {
    done();
  }
  owe_ack(flow, peer, vc, packets);
}

PacketReceiver::Disorder& PacketReceiver::disorder_of(Flow& flow) {
  if (!flow.disorder) flow.disorder = std::make_unique<Disorder>();
  return *flow.disorder;
}

/// Takes all of a train's packets, or none.
bool PacketReceiver::all_in_sequence(Flow& flow, const Train& train) const {
  const unsigned lanes = place_.data_channels;
  if (flow.disorder && !flow.disorder->past_gaps.empty()) return false;
  for (unsigned strand = 0; strand < train.strands(lanes); ++strand) {
    if (flow.lanes[train.lane_of(strand, lanes)].expected != train.sequences[strand]) return false;
  }
  for (unsigned strand = 0; strand < train.strands(lanes); ++strand) {
    flow.lanes[train.lane_of(strand, lanes)] = {
        static_cast<std::uint16_t>(train.sequences[strand] + train.packets_in(strand, lanes)),
        false};
  }
  return true;
}

bool PacketReceiver::in_sequence(Flow& flow, const Frame& frame) {
  Lane& lane = flow.lanes[frame.lane];
  const auto ahead = static_cast<std::int16_t>(frame.sequence - lane.expected);
  const bool probe = frame.kind == Frame::Kind::kProbe;
  const bool accepted = ahead == 0 && !probe;
  if (accepted) lane = {static_cast<std::uint16_t>(lane.expected + 1), false};
  if (!place_.in_order && !probe) {
    if (accepted && !flow.disorder) return true;
    auto& past_gaps = disorder_of(flow).past_gaps;
    while (past_gaps.erase({frame.lane, lane.expected}) != 0) ++lane.expected;
    return accepted || (ahead > 0 && past_gaps.emplace(frame.lane, frame.sequence).second);
  }
  if (ahead > 0 && (!std::exchange(lane.nacked, true) || probe)) ask_again(flow, frame);
  return accepted;
}

/// Once one packet is known to be lost, the other gaps need not each wait for a timeout.
void PacketReceiver::ask_again(const Flow& flow, const Frame& frame) {
  std::bitset<kMaxDataChannels> lanes;
  lanes.set(frame.lane);
  if (flow.disorder) {
    for (const auto& [lane, sequence] : flow.disorder->past_gaps) lanes.set(lane);
  }
  for (std::uint8_t lane = 0; lane < kMaxDataChannels; ++lane) {
    if (!lanes[lane]) continue;
    ++statistics_.nacks;
    answer(flow, frame.source,
           {Frame::Kind::kNack, place_.node, frame.vc, lane, flow.lanes[lane].expected});
  }
}

void PacketReceiver::put_in_order(Flow& flow, TrainRef train, PacketDone done) {
  if (const std::uint16_t order = train->order; order != field(flow.next_order, 0, 16)) {
    // Holding its channel could block the very packet that it waits for.
    disorder_of(flow).early.emplace(order, std::move(train));
    return done ? done() : void();
  }
  // The packet that fills a gap holds its channel until all that waited behind it is written.
  for (flow.next_order += train->packets; flow.disorder; flow.next_order += train->packets) {
    auto next = flow.disorder->early.extract(flow.next_order);
    if (!next) break;
    dma_.accept(std::exchange(train, std::move(next.mapped())), nullptr);
  }
  dma_.accept(std::move(train), std::move(done));
}

void PacketReceiver::owe_ack(Flow& flow, NodeId peer, unsigned vc, unsigned packets) {
  flow.unacknowledged += packets;
  const bool many = flow.unacknowledged * kAcksPerWindow >= config_.window;
  const Time due = agenda_.now() + (many ? 0 : config_.ack_delay);
  if (due >= flow.alarm.due()) return;
  agenda_.set(flow.alarm, due, [this, &flow, peer, vc] {
    flow.unacknowledged = 0;
    answer(flow, peer, Frame::acknowledgement(place_.node, vc, flow.next_order));
  });
}

/// Answers travel with the responses, which nothing ever holds up for good.
void PacketReceiver::answer(const Flow& flow, NodeId peer, const Frame& frame) {
  port_.send(Train::make(peer, frame), flow.channel, kResponseVc, nullptr);
}

}  // namespace star
