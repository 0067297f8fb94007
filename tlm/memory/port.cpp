#include "star/memory/port.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "star/channel/context_generator.h"
#include "star/memory/pieces.h"

namespace star::memory {
namespace {

unsigned first_channel(const LinkConfig& link, Channels kind) {
  if (kind == Channels::kData) return 0;
  return kind == Channels::kTask ? link.task_channel() : link.request_channel();
}

std::uint64_t& sent_on(Counts& counts, Channels kind, Way way) {
  if (kind == Channels::kRequest) return way == Way::kOut ? counts.requests : counts.replies;
  return kind == Channels::kData ? counts.data_messages : counts.task_messages;
}

}  // namespace

Port::Port(Lanes& lanes, NodeId node, Channels kind)
    : lanes_(lanes),
      layout_(lanes.fabric().config().context),
      node_(node),
      kind_(kind),
      first_channel_(first_channel(lanes.fabric().config().link, kind)),
      streams_(kVcs * (kind == Channels::kData ? lanes.fabric().config().link.data_channels : 1)) {
  for (unsigned channel = 0; channel < channels(); ++channel) {
    lanes.plug(lanes.fabric().nodes().lane(node, first_channel_ + channel), *this);
  }
}

void Port::listen(Way way, Receiver receiver) {
  receivers_[static_cast<unsigned>(way)] = std::move(receiver);
}

void Port::sink(Way way, Sink sink) {
  listen(way, [this, take = std::move(sink)](const Messages& packet, const Action& finished) {
    if (!take(packet)) ++lanes_.counts().strays;
    finished();
  });
}

Messages Port::make_packet(NodeId destination, Way way, const Payload& header,
                           const Bytes& data) const {
  const ContextGenerator generator(layout_, destination, lanes_.vc(way));
  Messages packet;
  packet.reserve(packet_messages(data.size()));
  packet.push_back(generator.build(header, true, data.empty()));
  for (std::size_t done = 0; done < data.size(); done += kPayloadBytes) {
    const std::size_t left = data.size() - done;
    Payload payload;
    std::memcpy(static_cast<void*>(&payload), &data[done],
                std::min<std::size_t>(left, kPayloadBytes));
    packet.push_back(generator.build(payload, false, left <= kPayloadBytes));
  }
  return packet;
}

void Port::send(unsigned channel, Way way, Messages packet, Action left, Cycle ready) {
  ready = std::max(ready, lanes_.now());
  streams_.at(place(channel, way)).outgoing.push_back({std::move(packet), std::move(left), ready});
  NodePorts& nodes = lanes_.fabric().nodes();
  nodes.wake(nodes.lane(node_, first_channel_ + channel), ready);
}

bool Port::waiting(unsigned channel, Cycle now) const {
  return streams_[place(channel - first_channel_, Way::kOut)].ready(now) ||
         streams_[place(channel - first_channel_, Way::kBack)].ready(now);
}

bool Port::take(unsigned channel, Way way, Cycle now, Package& package) {
  Stream& stream = streams_[place(channel - first_channel_, way)];
  if (!stream.ready(now)) return false;
  Outgoing& front = stream.outgoing.front();
  package = front.packet[front.sent++];
  // The link trusts these to agree with the credit that is spent.
  package.context.bits = (package.context.bits & ~layout_.vc.mask()) |
                         layout_.vc.place(lanes_.vc(way)) | layout_.valid.mask();
  ++sent_on(lanes_.counts(), kind_, way);
  if (front.sent == front.packet.size()) {
    const Action left = std::move(front.left);
    stream.outgoing.pop_front();
    if (left) left();
  }
  return true;
}

/// Drops what has no `first`, no `last` or too many messages between them.
bool Port::receive(unsigned channel, Way way, const Package& package) {
  Stream& stream = streams_[place(channel - first_channel_, way)];
  Messages& packet = stream.incoming;
  Counts& counts = lanes_.counts();
  const bool first = layout_.first.set_in(package.context);
  if (first || packet.size() == kMaxPacketMessages) packet.clear();
  if (first || !packet.empty()) packet.push_back(package);

  if (layout_.last.set_in(package.context)) {
    const Receiver& receiver = receivers_[static_cast<unsigned>(way)];
    counts.delivered += packet.size();
    if (packet.empty() || !receiver || layout_.destination.of(packet[0].context) != node_) {
      ++counts.strays;
    } else {
      ++stream.unfinished;
      receiver(packet, [this, channel, way] { finish(channel, way); });
    }
    packet.clear();
  }
  return stream.unfinished < kWindow;
}

void Port::finish(unsigned channel, Way way) {
  if (streams_[place(channel - first_channel_, way)].unfinished-- != kWindow) return;
  Fabric& fabric = lanes_.fabric();
  fabric.nodes().release(fabric.nodes().lane(node_, channel), lanes_.vc(way));
  fabric.note_progress();
}

}  // namespace star::memory
