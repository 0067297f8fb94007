#include "star/router/switch_bank.h"

#include <numeric>

#include "star/router/switch_bank_inline.h"

namespace star {
namespace {

std::size_t count_ports(const std::vector<SwitchPlane>& planes) {
  return std::accumulate(planes.begin(), planes.end(), std::size_t{0},
                         [](std::size_t sum, const SwitchPlane& p) { return sum + p.ports; });
}

}  // namespace

SwitchBank::SwitchBank(const std::vector<SwitchPlane>& planes, Cycle packet_timeout,
                       FlowControl& flow)
    : flow_(flow),
      layout_(flow.layout),
      vcs_(flow.vcs),
      packet_timeout_(packet_timeout),
      queues_(count_ports(planes) * vcs_),
      outputs_(queues_.size() / vcs_),
      output_vcs_(queues_.size()),
      defences_(outputs_.size()),
      used_(queues_.size()),
      occupied_(queues_.size()),
      contested_(outputs_.size()) {
  inputs_.reserve(outputs_.size());
  for (const SwitchPlane& plane : planes) {
    const Input input{plane.table, static_cast<PortId>(inputs_.size()), plane.ports};
    inputs_.insert(inputs_.end(), plane.ports, input);
  }
}

void SwitchBank::first_use(PortId input, unsigned vc) {
  const QueueId id = input * vcs_ + vc;
  Queue& queue = queues_[id];
  queue.used = true;
  queue.input = input;
  queue.vc = queue.output_vc = vc;
  queue.place = id + 1 - inputs_[input].first_port * vcs_;
  used_.add(id);
}

PortId SwitchBank::steer_on_arrival(PortId input, NodeId destination) {
  const std::optional<Steering::Step> step = steering_->choose(input, 0, destination, 0);
  return step ? step->output : kNoOutput;
}

void SwitchBank::originate(PortId port, const Package& package) {
  push(use_queue(port, layout_.vc.of(package.context)), package, port);
}

void SwitchBank::set_steering(Steering& steering) {
  steering_ = &steering;
  plain_if_flawless_ &= steering.is_like_tables();
  plain_ = false;
}

void SwitchBank::set_classes(ClassArbiter classes) {
  classes_ = std::move(classes);
  plain_ = plain_if_flawless_ = false;
}

void SwitchBank::steer_again(PortId first_input, PortId end, Cycle now) {
  for (QueueId id = first_input * vcs_; id < end * vcs_; ++id) {
    Queue& queue = queues_[id];
    resume(id / vcs_, id % vcs_);
    queue.steered = false;
    if (queue.open && !steering_->allows_turn(queue.input, queue.output)) close(queue, now);
  }
}

std::optional<Steering::Step> SwitchBank::awaited(PortId input, unsigned vc) const {
  const Queue& queue = queues_[input * vcs_ + vc];
  if (queue.entries.size == 0) return std::nullopt;
  const PortId output = queue.open ? queue.output : entries_.front(queue.entries).output;
  if (output == kNoOutput) return std::nullopt;
  return Steering::Step{output, queue.output_vc};
}

void SwitchBank::set_input_down(PortId input, bool down) {
  down_inputs_.erase(std::remove(down_inputs_.begin(), down_inputs_.end(), input),
                     down_inputs_.end());
  if (down) down_inputs_.push_back(input);
}

Cycle SwitchBank::next_timeout(Cycle now) const {
  const Cycle allowed = classes_ ? classes_->next_allowed() : kNever;
  if (open_packets_ == 0) return allowed;
  return std::min(allowed, (now + packet_timeout_ - 1) / packet_timeout_ * packet_timeout_);
}

void SwitchBank::find_abandoned_packets(Cycle now) {
  const auto starved = [](const Queue& queue) { return queue.open && queue.entries.size == 0; };
  for (const PortId input : down_inputs_) {
    for (QueueId id = input * vcs_; id < (input + 1) * vcs_; ++id) {
      if (starved(queues_[id])) irregular_.push_back(id);
    }
  }
  if (now % packet_timeout_ != 0) return;
  for (const QueueId id : used_) {
    if (starved(queues_[id]) && std::exchange(queues_[id].stale, true)) irregular_.push_back(id);
  }
}

/// Runs after the grants, so that a VC freed here is not taken before the next clock.
void SwitchBank::handle_irregular(Cycle now) {
  for (const QueueId id : irregular_) {
    Queue& queue = queues_[id];
    if (queue.open) {
      close(queue, now);
      occupied_.add(id, queue.entries.size != 0);
    } else if (queue.entries.size != 0) {  // Else it was listed twice: down and timed out.
      const bool first = layout_.first.set_in(entries_.front(queue.entries).package.context);
      defend(queue.input, first ? Defence::kBadDestination : Defence::kOrphan, now);
      queue.steered = false;
      pop(id, now);
      if (queue.entries.size != 0) advance(id);
    }
  }
  irregular_.clear();
}

void SwitchBank::close(Queue& queue, Cycle now) {
  queue.open = false;
  --open_packets_;
  output_vcs_[queue.output * vcs_ + queue.output_vc].locked = false;
  defend(queue.input, Defence::kClosedPacket, now);
}

void SwitchBank::defend(PortId input, Defence defence, Cycle now) {
  ++defences_[input].of(defence);
  ++all_defences_.of(defence);
  if (defence != Defence::kClosedPacket) counts_drop_ = now + 1;
  if (probe_ != nullptr) probe_->defended(input, defence, now);
}

}  // namespace star
