#include "star/fabric/packet_endpoint.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "star/channel/context_generator.h"
#include "star/support/require.h"

namespace star {

static_assert(sizeof(Payload) == kPayloadBytes);

PacketEndpoint::PacketEndpoint(Fabric& fabric, unsigned nodes, unsigned vcs)
    : fabric_(fabric),
      ports_(fabric.nodes()),
      layout_(fabric.config().context),
      nodes_(ports_.share().nodes_below(std::min(nodes, fabric.config().topology.nodes))),
      vcs_(vcs),
      streams_(std::size_t{nodes_} * fabric.config().link.channels() * vcs) {
  require_range("the number of nodes with sockets", nodes, 0U, fabric.config().topology.nodes);
  if (nodes != 0) ports_.attach(*this, 0, vcs);
}

std::optional<std::size_t> PacketEndpoint::first_stream(Lane lane) const {
  const unsigned place = lane % ports_.nodes();
  if (place >= nodes_) return std::nullopt;
  return (std::size_t{ports_.channel(lane)} * nodes_ + place) * vcs_;
}

bool PacketEndpoint::carries(const Packet& packet) const {
  return packet.channel < fabric_.config().link.channels() && packet.vc < vcs_ &&
         packet.destination <= layout_.destination.largest() && is_packet_size(packet.bytes.size());
}

void PacketEndpoint::send(NodeId node, Packet packet, PacketDone done) {
  const Lane lane = ports_.lane(node, packet.channel);
  Stream& stream = streams_[first_stream(lane).value() + packet.vc];
  if (stream.outgoing.empty() || congestion_ != nullptr) ports_.wake(lane, fabric_.now());
  if (LinkProbe* probe = fabric_.link_probe()) {
    probe->offered(fabric_.ports().first_node_port() + lane, packet, fabric_.now());
  }
  stream.outgoing.push_back({std::move(packet), std::move(done)});
}

bool PacketEndpoint::waiting(Lane lane, Cycle /*now*/) const {
  const std::optional<std::size_t> first = first_stream(lane);
  return first && std::any_of(&streams_[*first], &streams_[*first] + vcs_,
                              [](const Stream& stream) { return !stream.outgoing.empty(); });
}

/// Puts first the oldest packet that may start, if any may. Each destination's keep their order.
bool PacketEndpoint::bring_forward(Stream& stream, Lane lane, Cycle now) {
  const auto admitted =
      std::find_if(stream.outgoing.begin(), stream.outgoing.end(), [&](const Outgoing& each) {
        return congestion_->admit(lane, each.packet.destination,
                                  each.packet.bytes.size() / kPayloadBytes, now);
      });
  if (admitted == stream.outgoing.end()) return false;
  stream.outgoing.splice(stream.outgoing.begin(), stream.outgoing, admitted);
  return true;
}

bool PacketEndpoint::take(Lane lane, unsigned vc, Cycle now, Package& package) {
  const std::optional<std::size_t> first = first_stream(lane);
  if (!first || streams_[*first + vc].outgoing.empty()) return false;
  Stream& stream = streams_[*first + vc];
  if (congestion_ != nullptr && stream.bytes_sent == 0 && !bring_forward(stream, lane, now)) {
    return false;
  }
  auto& [packet, done] = stream.outgoing.front();

  Payload payload;
  std::memcpy(&payload, &packet.bytes[stream.bytes_sent], kPayloadBytes);
  const bool opens = stream.bytes_sent == 0;
  stream.bytes_sent += kPayloadBytes;
  const bool closes = stream.bytes_sent == packet.bytes.size();
  package = ContextGenerator(layout_, packet.destination, vc).build(payload, opens, closes);

  if (closes) {
    news_.push_back({now + 1, ports_.node(lane), {}, std::move(done)});
    fabric_.stop();
    stream.outgoing.pop_front();
    stream.bytes_sent = 0;
  }
  return true;
}

/// What a miscorrected context leaves without its `first` or its `last` is dropped.
bool PacketEndpoint::receive(Lane lane, const Package& package, Cycle now) {
  const std::optional<std::size_t> first = first_stream(lane);
  if (!first) return true;
  const Context context = package.context;
  Stream& stream = streams_[*first + layout_.vc.of(context)];
  Bytes& bytes = stream.incoming;

  if (layout_.first.set_in(context) || bytes.size() == kMaxPacketBytes) bytes.clear();
  if (layout_.first.set_in(context) || !bytes.empty()) {
    const auto* payload = reinterpret_cast<const std::uint8_t*>(&package.payload);
    // Its memory goes with each packet, so that an idle stream holds none.
    constexpr std::size_t kShortPacket = 6 * kPayloadBytes;
    if (bytes.empty() && !layout_.last.set_in(context)) bytes.reserve(kShortPacket);
    bytes.insert(bytes.end(), payload, payload + kPayloadBytes);
    if (layout_.last.set_in(context)) {
      ++stream.unfinished;
      if (const auto source = congestion_ == nullptr ? std::nullopt : source_of_(bytes)) {
        const unsigned messages = bytes.size() / kPayloadBytes;
        congestion_->count(lane, layout_.vc.of(context), *source, messages, messages, now);
      }
      news_.push_back({now + 1,
                       ports_.node(lane),
                       {layout_.destination.of(context), ports_.channel(lane),
                        layout_.vc.of(context), std::exchange(bytes, {})},
                       nullptr});
      fabric_.stop();
    }
  }
  return stream.unfinished < kReceiveWindow;
}

void PacketEndpoint::finish(NodeId node, unsigned channel, unsigned vc) {
  const Lane lane = ports_.lane(node, channel);
  if (streams_[first_stream(lane).value() + vc].unfinished-- != kReceiveWindow) return;
  ports_.release(lane, vc);
  fabric_.note_progress();
}

void PacketEndpoint::hand_over(Cycle now, const Receiver& receiver) {
  while (next_news() <= now) {
    News news = std::move(news_.front());
    news_.pop_front();
    if (news.left) {
      news.left();
    } else {
      receiver(news.node, std::move(news.arrived));
    }
  }
}

}  // namespace star
