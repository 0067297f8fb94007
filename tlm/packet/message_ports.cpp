#include "star/packet/message_ports.h"

#include <algorithm>

#include "star/packet/packet_fabric.h"

namespace star {

// NOLINTBEGIN(*-static-cast-downcast): a shipper hears only of its own worms

MessagePorts::MessagePorts(PacketFabric& fabric, const FabricConfig& config, const PortMap& ports)
    : NodeLanes(ports, config),
      fabric_(fabric),
      layout_(config.context),
      lanes_(config.topology.nodes * config.link.data_channels) {}

void MessagePorts::inject(Cycle now) {
  turns_.resize(lanes_);
  injected_ = now;
  due_.clear();
  timers_.fire(now, [this](Lane lane) { due_.push_back(lane); });
  for (const Lane lane : due_) visit(lane, now);
}

void MessagePorts::resume(NodeId node, unsigned channel, Cycle now) {
  wake(lane(node, channel), now == injected_ ? now + 1 : now);
}

void MessagePorts::visit(Lane lane, Cycle now) {
  Turn& turn = turns_[lane];
  if (turn.next > now) return;
  turn.next = now + 1;
  const auto free_from = [&](unsigned vc) {
    return owners_[vc] == nullptr ? kNever : fabric_.free_from(node(lane), channel(lane), vc);
  };
  for (unsigned tried = 0, vc = turn.last_vc; tried < vcs_; ++tried) {
    vc = vc + 1 == vcs_ ? 0 : vc + 1;
    if (free_from(vc) != now || !start_packet(lane, vc, now)) continue;
    turn.last_vc = vc;
    break;
  }
  const auto waits = [&](const Endpoint* endpoint) { return endpoint->waiting(lane, now + 1); };
  if (std::none_of(endpoints_.begin(), endpoints_.end(), waits)) return;
  Cycle next = kNever;
  for (unsigned vc = 0; vc < vcs_; ++vc) next = std::min(next, free_from(vc));
  wake(lane, std::max(next, now + 1));
}

bool MessagePorts::start_packet(Lane lane, unsigned vc, Cycle now) {
  Package package;
  if (!owners_[vc]->take(lane, vc, now, package)) return false;
  Bundle& bundle = bundles_.take();
  bundle.packages.assign(1, package);
  while (!layout_.last.set_in(package.context) && owners_[vc]->take(lane, vc, now, package)) {
    bundle.packages.push_back(package);
  }
  bundle.shipper = this;
  bundle.destination = layout_.destination.of(package.context);
  bundle.messages = bundle.packages.size();
  bundle.channel = channel(lane);
  bundle.vc = vc;
  bundle.head = 0;
  fabric_.send(node(lane), bundle);
  return true;
}

void MessagePorts::spoil(Worm& worm, unsigned message, const Package& bits) {
  Package& package = static_cast<Bundle&>(worm).packages[message];
  package.payload = {package.payload.low ^ bits.payload.low,
                     package.payload.high ^ bits.payload.high};
  package.context.bits ^= bits.context.bits;
  package.extension ^= bits.extension;
}

void MessagePorts::arrives(Worm& worm, NodeId node) {
  auto& bundle = static_cast<Bundle&>(worm);
  Cycle clock = worm.tail / kClockPeriod - worm.messages;
  // A wrong table can bring it on a layer that nodes do not have.
  if (owners_[worm.vc] == nullptr) return lose(worm);
  for (const Package& package : bundle.packages) {
    owners_[worm.vc]->receive(lane(node, worm.channel), package, clock++);
  }
  bundles_.give(bundle);
}

void MessagePorts::lose(Worm& worm) { bundles_.give(static_cast<Bundle&>(worm)); }

// NOLINTEND(*-static-cast-downcast)

}  // namespace star
