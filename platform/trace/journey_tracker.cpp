#include "platform/trace/journey_tracker.h"

#include <algorithm>
#include <utility>

namespace star {
namespace {

auto holding(const Package& package) {
  return [&package](const Journey& journey) { return journey.latest == package; };
}

const char* name_of(Defence defence) { return kDefenceNames[static_cast<std::size_t>(defence)]; }

}  // namespace

JourneyTracker::JourneyTracker(Fabric& fabric, Sink ended)
    : layout_(fabric.config().context),
      vcs_(fabric.flow().vcs),
      first_node_port_(fabric.ports().first_node_port()),
      fabric_(fabric),
      ended_(std::move(ended)),
      cargo_(fabric) {
  for (const LinkEnd& end : fabric.ports().link_ends({})) peers_.push_back(end.peer);
  for (const SwitchPlane& plane : fabric.ports().switch_planes()) {
    const PortId first = planes_.size();
    planes_.insert(planes_.end(), plane.ports, {first, first + plane.ports});
  }
}

void JourneyTracker::finish() {
  for (auto& [port, link] : std::exchange(links_, {})) {
    for (Journey& journey : link.messages) end(journey, "never_arrived");
  }
  for (auto& [id, queue] : std::exchange(queues_, {})) {
    for (Journey& journey : queue) end(journey, "never_left");
  }
}

void JourneyTracker::end(Journey& journey, const char* outcome) {
  journey.hops.back().outcome = outcome;
  ended_(journey);
}

Journey JourneyTracker::begin(const Package& package, const Cargo& cargo, PortId port, Cycle now) {
  return {messages_++, Journey::kNoPacket, package, package, cargo, {{port, now}}};
}

/// A queue keeps its order, so those in front of the one that leaves are gone.
Journey JourneyTracker::take(Queue& queue, const Queue::iterator& wanted) {
  std::for_each(queue.begin(), wanted, [this](Journey& journey) { end(journey, "lost"); });
  Journey journey = std::move(*wanted);
  queue.erase(queue.begin(), wanted + 1);
  return journey;
}

void JourneyTracker::offered(PortId port, const Packet& packet, Cycle now) {
  cargo_.offered(port, packet, now);
}

void JourneyTracker::logged(PortId port, const Package& package, std::uint32_t sequence,
                            Cycle now) {
  Link& link = links_[port];
  link.next_sequence = sequence + 1;
  if (port < first_node_port_) {
    link.messages.push_back(take_from_switch(port, package, now));
  } else {
    const auto [packet, cargo] = cargo_.read(port, package);
    link.messages.push_back(begin(package, cargo, port, std::min(now, cargo.ready.value_or(now))));
    link.messages.back().packet = packet;
  }
  Hop& hop = link.messages.back().hops.back();
  hop.at = port;
  hop.left = now;
}

/// A switch in RTL does not say which input it granted. Then the one that has been sending the
/// packet comes first, and next the one whose equal message has waited longest.
Journey JourneyTracker::take_from_switch(PortId output, const Package& package, Cycle now) {
  const std::optional<PortId> granted = std::exchange(granted_input_, std::nullopt);
  const unsigned vc = granted ? last_changed_.second : layout_.vc.of(package.context);
  PortId& feeder = feeders_[{output, vc}];
  std::optional<std::tuple<bool, std::ptrdiff_t, Cycle, PortId>> best;
  const Plane inputs = granted ? Plane{*granted, *granted + 1} : planes_[output];
  for (PortId input = inputs.first; input < inputs.end; ++input) {
    Queue& queue = queues_[{input, vc}];
    const auto found = std::find_if(queue.begin(), queue.end(), holding(package));
    if (found == queue.end()) continue;
    const bool continues = input == feeder && !layout_.first.set_in(package.context);
    const auto rank =
        std::tuple(!continues, found - queue.begin(), found->hops.back().arrived, input);
    best = std::min(best.value_or(rank), rank);
  }
  if (!best) return begin(package, {"made_up"}, output, now);
  feeder = std::get<3>(*best);
  Queue& queue = queues_[{feeder, vc}];
  return take(queue, queue.begin() + std::get<1>(*best));
}

void JourneyTracker::transmitted(const Transmission& sent, Cycle now) {
  if (!layout_.valid.set_in(sent.package.context)) return;
  Link& link = links_[sent.port];
  const std::uint32_t from_back = link.next_sequence - sent.sequence;
  if (from_back == 0 || from_back > link.messages.size()) return;
  Hop& hop = link.messages[link.messages.size() - from_back].hops.back();
  hop.last_sent = now;
  hop.resends += static_cast<unsigned>(sent.replay);
}

/// Errors that SECDED misses can change a message, hide it, or make one of an idle message.
Journey JourneyTracker::take_from_link(PortId sender, const Package& package, Cycle now) {
  const Cycle to_receiver = fabric_.timing(sender).to_receiver();
  Queue& messages = links_[sender].messages;
  const auto found = std::find_if(messages.begin(), messages.end(), [&](const Journey& journey) {
    const Cycle sent = journey.hops.back().last_sent;
    return sent == kNever ? journey.latest == package : sent + to_receiver == now;
  });
  if (found != messages.end()) return take(messages, found);
  Journey journey = begin(package, {"made_up"}, sender, now - to_receiver);
  journey.hops.back().left = now - to_receiver;
  return journey;
}

void JourneyTracker::released(PortId port, const Package& package, bool accepted, Cycle now) {
  if (!accepted || !layout_.valid.set_in(package.context)) return;
  Journey journey = take_from_link(peers_[port], package, now);
  const bool changed = std::exchange(journey.latest, package) != package;
  journey.hops.back().accepted = now;
  if (port >= first_node_port_) {
    if (layout_.vc.of(package.context) >= vcs_)
      return end(journey, name_of(Defence::kBadDestination));
    return end(journey, package == journey.package ? "delivered" : "corrupted");
  }
  journey.hops.back().outcome = changed ? "corrupted" : "forwarded";
  journey.hops.push_back({port, now});
  queues_[{port, layout_.vc.of(package.context)}].push_back(std::move(journey));
}

void JourneyTracker::routed(PortId input, const Package& package, unsigned /*route*/,
                            Cycle /*now*/) {
  entering_ = {input, layout_.vc.of(package.context)};
}

void JourneyTracker::queue_changed(PortId input, unsigned vc, unsigned /*size*/, Cycle /*now*/) {
  entering_.reset();
  last_changed_ = {input, vc};
  if (const auto defence = std::exchange(dropping_, std::nullopt)) {
    drop_first(last_changed_, *defence);
  }
}

/// Routing may have given it another VC.
void JourneyTracker::granted(PortId input, PortId /*output*/, const Package& package,
                             Cycle /*now*/) {
  granted_input_ = input;
  Queue& queue = queues_[last_changed_];
  if (queue.empty()) return;
  std::uint32_t& context = queue.front().latest.context.bits;
  context ^= (context ^ package.context.bits) & layout_.vc.mask();
}

void JourneyTracker::defended(PortId /*input*/, Defence defence, Cycle /*now*/) {
  if (const auto refused = std::exchange(entering_, std::nullopt)) {
    Queue& queue = queues_[*refused];
    if (queue.empty()) return;
    end(queue.back(), name_of(defence));
    queue.pop_back();
  } else if (defence == Defence::kDeadOutput) {
    drop_first(last_changed_, defence);
  } else if (defence != Defence::kClosedPacket) {
    dropping_ = defence;
  }
}

void JourneyTracker::drop_first(const QueueId& id, Defence defence) {
  Queue& queue = queues_[id];
  if (queue.empty()) return;
  end(queue.front(), name_of(defence));
  queue.pop_front();
}

}  // namespace star
