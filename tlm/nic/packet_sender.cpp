#include "star/nic/packet_sender.h"

#include <algorithm>
#include <utility>

namespace star {
namespace {

constexpr unsigned kProbesPerTimeout = 10;
constexpr unsigned kManyRefusals = 256;

}  // namespace

PacketSender::PacketSender(const NicConfig& config, const NicPlace& place, Agenda& agenda,
                           NicStatistics& statistics, PacketOutput output)
    : config_(config),
      place_(place),
      agenda_(agenda),
      statistics_(statistics),
      output_(std::move(output)) {}

PacketSender::Peer& PacketSender::peer_at(NodeId node) {
  const auto [found, is_new] = peers_.try_emplace(node);
  Peer& peer = found->second;
  if (is_new) {
    peer.node = node;
    // Each pair of NICs starts on its own channel, so that short messages spread out too.
    for (Flow& flow : peer.flows) flow.next_lane = place_.node + node;
  }
  return peer;
}

bool PacketSender::unreachable(NodeId peer) const {
  if (statistics_.unreachable_peers == 0) return false;
  const auto found = peers_.find(peer);
  return found != peers_.end() && found->second.unreachable;
}

bool PacketSender::reserve(NodeId peer, unsigned vc) {
  Flow& flow = peer_at(peer).flows[vc];
  const bool has_room = flow.unacknowledged.size() + flow.reserved < config_.window;
  flow.reserved += static_cast<unsigned>(has_room);
  return has_room;
}

/// The only channel is used even if it is avoided.
unsigned PacketSender::usable_channel(const Peer& peer, unsigned from) const {
  for (unsigned tried = 0; tried < place_.data_channels; ++tried) {
    const unsigned channel = (from + tried) % place_.data_channels;
    if (peer.avoided_until[channel] <= agenda_.now()) return channel;
  }
  return from % place_.data_channels;
}

void PacketSender::send(NodeId node, Frame frame, Action left) {
  Peer& peer = peer_at(node);
  Flow& flow = peer.flows[frame.vc];
  --flow.reserved;
  if (peer.unreachable) return agenda_.at(agenda_.now(), std::move(left));
  const std::uint32_t order = flow.oldest + flow.unacknowledged.size();
  frame.source = place_.node;
  frame.order = order;
  frame.lane = usable_channel(peer, flow.next_lane);
  frame.sequence = flow.next_sequence[frame.lane]++;
  flow.next_lane = frame.lane + 1;
  flow.unacknowledged.push_back({pack_frame(frame, node), frame.lane, frame.sequence});
  ++statistics_.packets;
  if (node != place_.node) {
    statistics_.messages_sent += flow.unacknowledged.back().bytes.size() / kPayloadBytes;
  }
  transmit(peer, frame.vc, order, std::move(left));
}

void PacketSender::transmit(Peer& peer, unsigned vc, std::uint32_t order, Action left) {
  const Flow& flow = peer.flows[vc];
  put_out(peer, vc, order, flow.unacknowledged[order - flow.oldest].bytes, std::move(left));
}

/// Sends a packet, or a probe for it, on its lane. Its time runs only once that has left: until
/// then it is back-pressure that holds it.
void PacketSender::put_out(Peer& peer, unsigned vc, std::uint32_t order, Bytes bytes, Action left) {
  Flow& flow = peer.flows[vc];
  Sent& sent = flow.unacknowledged[order - flow.oldest];
  sent.channel = usable_channel(peer, sent.lane);
  sent.left_at = kNever;
  output_({peer.node, sent.channel, vc, std::move(bytes)},
          [this, &peer, &flow, vc, order, left = std::move(left)] {
            if (order - flow.oldest < flow.unacknowledged.size()) {
              flow.unacknowledged[order - flow.oldest].left_at = agenda_.now();
              watch(peer, vc);
            }
            if (left) left();
          });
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
  Flow& flow = peer.flows[vc];
  bool reached = false;
  for (std::uint32_t n = 0; n < flow.unacknowledged.size(); ++n) {
    Sent& sent = flow.unacknowledged[n];
    if (sent.lane != lane) continue;
    // One that is still in the port would arrive before the missing one, so it goes again too.
    reached |= sent.sequence == sequence;
    if (!reached) continue;
    sent.late = true;
    ++statistics_.retransmits;
    transmit(peer, vc, flow.oldest + n, nullptr);
  }
}

void PacketSender::acknowledge(Peer& peer, unsigned vc, std::uint32_t order) {
  Flow& flow = peer.flows[vc];
  const std::uint32_t count = order - flow.oldest;
  if (count == 0 || count > flow.unacknowledged.size()) return;
  // Packets that waited behind a lost one say nothing of the round trip.
  const auto end = flow.unacknowledged.begin() + count;
  const Time left_at = std::prev(end)->left_at;
  if (left_at != kNever &&
      std::none_of(flow.unacknowledged.begin(), end, [](const Sent& sent) { return sent.late; })) {
    flow.round_trip = (3 * flow.round_trip + (agenda_.now() - left_at)) / 4;
  }
  flow.unacknowledged.erase(flow.unacknowledged.begin(), end);
  flow.oldest = order;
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
  const Frame probe{Frame::Kind::kProbe, place_.node, vc, oldest.lane,
                    flow.next_sequence[oldest.lane]};
  put_out(peer, vc, flow.oldest, pack_frame(probe, peer.node), nullptr);
  // Requests can wait long behind a busy LME. This one claims nothing, and gets past them.
  const Frame ping{Frame::Kind::kProbe, place_.node, vc, oldest.lane, oldest.sequence};
  output_({peer.node, oldest.channel, kResponseVc, pack_frame(ping, peer.node)}, [] {});
}

/// When none is left, all others get a new chance.
void PacketSender::avoid(Peer& peer, unsigned channel, Time duration) {
  if (peer.avoided_until[channel] > agenda_.now()) return;
  if (usable_channel(peer, channel + 1) == channel) peer.avoided_until = {};
  peer.avoided_until[channel] = agenda_.now() + duration;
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
    if (peer.flows[kRequestVc].unacknowledged.empty() && reserve(peer.node, kRequestVc)) {
      send(peer.node, {}, [] {});
    }
    probe_later(peer);
  });
}

void PacketSender::give_up(Peer& peer) {
  peer.unreachable = true;
  ++statistics_.unreachable_peers;
  for (Flow& flow : peer.flows) {
    flow.oldest += flow.unacknowledged.size();
    flow.unacknowledged.clear();
    agenda_.cancel(flow.alarm);
  }
  on_unreachable(peer.node);
}

}  // namespace star
