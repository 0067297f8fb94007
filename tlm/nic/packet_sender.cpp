#include "star/nic/packet_sender.h"

#include <algorithm>
#include <utility>

namespace star {
namespace {

constexpr unsigned kProbesPerTimeout = 10;
constexpr unsigned kManyRefusals = 256;

}  // namespace

PacketSender::PacketSender(const NicConfig& config, const NicPlace& place, Agenda& agenda,
                           NicStatistics& statistics, NicPort& port)
    : config_(config), place_(place), agenda_(agenda), statistics_(statistics), port_(port) {}

PacketSender::Peer& PacketSender::peer_at(NodeId node) {
  Peer& peer = peers_[node];
  if (peer.sender == nullptr) {
    peer.sender = this;
    peer.node = node;
    // Each pair of NICs starts on its own channel, so that short messages spread out too.
    for (Flow& flow : peer.flows) flow.next_lane = (place_.node + node) % place_.data_channels;
  }
  return peer;
}

bool PacketSender::was_given_up(NodeId peer) const {
  const Peer* found = peers_.find(peer);
  return found != nullptr && found->unreachable;
}

unsigned PacketSender::reserve(NodeId peer, unsigned vc, unsigned packets) {
  Flow& flow = peer_at(peer).flows[vc];
  const unsigned taken = flow.next - flow.oldest + flow.reserved;
  packets = std::min(packets, config_.window - taken);
  flow.reserved += packets;
  return packets;
}

bool PacketSender::avoids(const Peer& peer, unsigned channel) const {
  return peer.avoided_until && (*peer.avoided_until)[channel] > agenda_.now();
}

bool PacketSender::avoids_any(const Peer& peer) const {
  return peer.avoided_until &&
         *std::max_element(peer.avoided_until->begin(), peer.avoided_until->end()) > agenda_.now();
}

/// The only channel is used even if it is avoided. `from` is at most the number of channels.
unsigned PacketSender::usable_channel(const Peer& peer, unsigned from) const {
  if (from == place_.data_channels) from = 0;
  for (unsigned tried = 0; peer.avoided_until && tried < place_.data_channels; ++tried) {
    const unsigned channel = (from + tried) % place_.data_channels;
    if (!avoids(peer, channel)) return channel;
  }
  return from;
}

void PacketSender::send(Peer& peer, TrainRef train, bool given) {
  const unsigned lanes = place_.data_channels;
  const unsigned vc = train->vc;
  const unsigned packets = train->packets;
  if (packets > 1 && avoids_any(peer)) {
    train->lane = 0;
    for (unsigned number = 0; number < packets; ++number) {
      send(peer, train->packet(number, lanes), given);
    }
    return;
  }
  Flow& flow = peer.flows[vc];
  flow.reserved -= packets;
  if (peer.unreachable) {
    if (given) agenda_.at(agenda_.now(), [this, vc, packets] { on_left(vc, packets); });
    return;
  }
  train->source = place_.node;
  train->order = flow.next;
  train->lane = usable_channel(peer, flow.next_lane);
  train->sequence = flow.next_sequence[train->lane];
  if (packets == 1) {
    ++flow.next_sequence[train->lane];
    flow.next_lane = train->lane + 1;
  } else {
    for (unsigned strand = 0; strand < train->strands(lanes); ++strand) {
      std::uint16_t& next = flow.next_sequence[train->lane_of(strand, lanes)];
      train->sequences[strand] = std::exchange(next, next + train->packets_in(strand, lanes));
    }
    flow.next_lane = (train->lane + packets) % lanes;
  }
  statistics_.packets += packets;
  if (peer.node != place_.node) statistics_.messages_sent += train->messages();
  Sent& sent = flow.unacknowledged.push() = {train, kNever, flow.next};
  flow.next += packets;
  put_out(peer, vc, sent, std::move(train), given);
}

/// Sends packets, or a probe for them, on their lane. Their time runs only once that has left:
/// until then it is back-pressure that holds them.
void PacketSender::put_out(Peer& peer, unsigned vc, Sent& sent, TrainRef train, bool given) {
  sent.channel = usable_channel(peer, sent.train->lane);
  sent.left_at = kNever;
  auto left = [&peer, order = sent.order, packets = static_cast<std::uint16_t>(train->packets),
               vc = static_cast<std::uint8_t>(vc), given] {
    PacketSender& sender = *peer.sender;
    sender.note_left(peer.flows[vc], order, packets);
    sender.watch(peer, vc);
    if (given) sender.on_left(vc, packets);
  };
  port_.send(std::move(train), sent.channel, vc, left);
}

/// Meanwhile they may have been broken up, or acknowledged.
void PacketSender::note_left(Flow& flow, std::uint32_t order, unsigned packets) {
  Ring<Sent>& list = flow.unacknowledged;
  const auto end = static_cast<std::int32_t>(order + packets - flow.oldest);
  if (end <= 0) return;
  // An entry holds at least one packet, so none from `end` on can be meant.
  for (std::uint32_t n = std::min<std::uint32_t>(end, list.size()); n-- != 0;) {
    Sent& sent = list.at(list.head() + n);
    if (sent.order - order < packets) sent.left_at = agenda_.now();
    if (sent.order == order) break;
  }
}

void PacketSender::break_up(Flow& flow) const {
  Ring<Sent>& list = flow.unacknowledged;
  if (list.size() == flow.next - flow.oldest) return;
  for (std::uint32_t left = list.size(); left != 0; --left) {
    const Sent whole = std::move(list.front());
    list.pop();
    if (whole.train->packets == 1) list.push() = whole;
    for (unsigned number = 0; whole.train->packets > 1 && number < whole.train->packets; ++number) {
      const TrainRef one = whole.train->packet(number, place_.data_channels);
      list.push() = {one, whole.left_at, whole.order + number, one->lane, whole.late};
    }
  }
}

void PacketSender::hear(const Frame& answer, unsigned channel) {
  Peer& peer = peer_at(answer.source);
  Flow& flow = peer.flows[answer.vc];
  if (!flow.unacknowledged.empty() && flow.unacknowledged.front().channel == channel)
    flow.strikes = 0;
  if (answer.kind != Frame::Kind::kNack) return acknowledge(peer, answer.vc, answer.acknowledged());
  // A peer that answers, and never takes the packet, is out of reach too.
  if (flow.refusals++ == 0) flow.first_refusal_at = agenda_.now();
  if (flow.refusals > kManyRefusals &&
      agenda_.now() - flow.first_refusal_at >= config_.peer_timeout) {
    return give_up(peer);
  }
  go_back(peer, answer.vc, answer.lane, answer.sequence);
}

void PacketSender::go_back(Peer& peer, unsigned vc, unsigned lane, std::uint16_t sequence) {
  break_up(peer.flows[vc]);
  Ring<Sent>& list = peer.flows[vc].unacknowledged;
  bool reached = false;
  for (std::uint32_t n = list.head(); n != list.tail(); ++n) {
    Sent& sent = list.at(n);
    if (sent.train->lane != lane) continue;
    // One that is still in the port would arrive before the missing one, so it goes again too.
    reached |= sent.train->sequence == sequence;
    if (!reached) continue;
    sent.late = true;
    ++statistics_.retransmits;
    put_out(peer, vc, sent, sent.train, /*given=*/false);
  }
}

void PacketSender::acknowledge(Peer& peer, unsigned vc, std::uint32_t order) {
  Flow& flow = peer.flows[vc];
  if (order == flow.oldest || order - flow.oldest > flow.next - flow.oldest) return;
  Time left_at = kNever;
  bool late = false;
  for (Ring<Sent>& list = flow.unacknowledged; flow.oldest != order; list.pop()) {
    if (list.front().train->packets > order - flow.oldest) break_up(flow);
    const Sent sent = std::move(list.front());
    flow.oldest += sent.train->packets;
    left_at = sent.left_at;
    late |= sent.late;
  }
  // Packets that waited behind a lost one say nothing of the round trip.
  if (left_at != kNever && !late) {
    flow.round_trip = (3 * flow.round_trip + (agenda_.now() - left_at)) / 4;
  }
  flow.strikes = flow.refusals = 0;
  flow.progress_at = agenda_.now();
  if (flow.unacknowledged.empty()) agenda_.cancel(flow.alarm);
  watch(peer, vc);
  on_room(peer.node, vc);
}

Time PacketSender::deadline(const Flow& flow) const {
  if (flow.unacknowledged.empty() || flow.unacknowledged.front().left_at == kNever) return kNever;
  return std::max(flow.unacknowledged.front().left_at, flow.progress_at) + patience(flow);
}

/// It does not grow with each timeout, since a probe adds next to no load.
Time PacketSender::patience(const Flow& flow) const {
  return config_.retransmit_timeout + config_.ack_delay + 2 * flow.round_trip;
}

/// The alarm is not moved with each acknowledgement: when it rings too soon, it is set again.
void PacketSender::watch(Peer& peer, unsigned vc) {
  Flow& flow = peer.flows[vc];
  const Time due = deadline(flow);
  if (due >= flow.alarm.due()) return;
  agenda_.set(flow.alarm, due, [this, &peer, vc] {
    if (deadline(peer.flows[vc]) <= agenda_.now()) time_out(peer, vc);
    watch(peer, vc);
  });
}

void PacketSender::time_out(Peer& peer, unsigned vc) {
  Flow& flow = peer.flows[vc];
  Sent& oldest = flow.unacknowledged.front();
  oldest.late = true;
  ++statistics_.timeouts;
  if (flow.strikes == 0) flow.first_strike_at = agenda_.now();
  // By then each channel has had its turn.
  if (++flow.strikes > place_.data_channels + 1 &&
      agenda_.now() - flow.first_strike_at >= config_.peer_timeout) {
    return give_up(peer);
  }
  if (flow.strikes > 1)
    avoid(peer, oldest.channel, config_.peer_timeout + place_.data_channels * patience(flow));
  // The lane may only be slow, and sending it all again would make that worse.
  const std::uint8_t lane = oldest.train->lane;
  const Frame probe{Frame::Kind::kProbe, place_.node, vc, lane, flow.next_sequence[lane]};
  put_out(peer, vc, oldest, Train::make(peer.node, probe), /*given=*/false);
  // Requests can wait long behind a busy LME. This one claims nothing, and gets past them.
  const Frame ping{Frame::Kind::kProbe, place_.node, vc, lane, oldest.train->sequence};
  port_.send(Train::make(peer.node, ping), oldest.channel, kResponseVc, nullptr);
}

/// When none is left, all others get a new chance.
void PacketSender::avoid(Peer& peer, unsigned channel, Time duration) {
  if (avoids(peer, channel)) return;
  if (!peer.avoided_until || usable_channel(peer, channel + 1) == channel) {
    peer.avoided_until = std::make_unique<decltype(peer.avoided_until)::element_type>();
  }
  (*peer.avoided_until)[channel] = agenda_.now() + duration;
  ++statistics_.channels_avoided;
}

void PacketSender::await(NodeId node) {
  Peer& peer = peer_at(node);
  if (peer.awaited++ == 0) probe_later(peer);
}

void PacketSender::end_await(NodeId node) {
  Peer& peer = peer_at(node);
  if (--peer.awaited == 0) agenda_.cancel(peer.probe);
}

/// This probe is an empty packet, which must be acknowledged like any other.
void PacketSender::probe_later(Peer& peer) {
  agenda_.set(peer.probe, agenda_.now() + config_.peer_timeout / kProbesPerTimeout, [this, &peer] {
    if (peer.unreachable) return;
    if (peer.flows[kRequestVc].unacknowledged.empty() && reserve(peer.node, kRequestVc) != 0) {
      send(peer, Train::make(peer.node), /*given=*/false);
    }
    probe_later(peer);
  });
}

void PacketSender::give_up(Peer& peer) {
  peer.unreachable = true;
  ++statistics_.unreachable_peers;
  for (Flow& flow : peer.flows) {
    flow.oldest = flow.next;
    flow.unacknowledged = {};
    agenda_.cancel(flow.alarm);
  }
  on_unreachable(peer.node);
}

}  // namespace star
