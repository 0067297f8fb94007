#include "platform/cosim/link_model.h"

#include <utility>

namespace star {
namespace {

constexpr NodeId kNear = 0;

unsigned any_credits(const LinkConfig& link, RandomStream& random) {
  // With more than a round trip's worth, it is the resend queue that fills.
  const unsigned round_trip = LinkTiming(link).credit_loop();
  return random.chance(0.6) ? round_trip : 1 + random.below(2 * round_trip);
}

}  // namespace

struct LinkModel::Receiver {
  void accept(PortId port, const Package& package) const {
    model.traffic_.accept(port, package);
    if (const auto channel = model.near_channel(port))
      model.record_.channels[*channel].accepted = package;
  }
  void link_down(PortId /*port*/) const {}

  LinkModel& model;
};

LinkModel::LinkModel(const LinkConfig& link, unsigned vcs, Cycle length, RandomStream& random)
    : link_(link),
      flow_(ports_.size(), vcs, any_credits(link, random)),
      traffic_(flow_, ports_.size(), random),
      fibers_(link, ends_, length, random) {
  links_.set_probe(this);
}

std::optional<unsigned> LinkModel::near_channel(PortId port) const {
  return ends_[port].bundle == kNear ? std::optional(ends_[port].channel) : std::nullopt;
}

LinkClock LinkModel::blank() const {
  return {std::vector<LinkClock::Channel>(link_.channels()),
          std::vector<LinkClock::Physical>(link_.physical_channels()), std::nullopt};
}

LinkClock LinkModel::clock() {
  record_ = blank();
  links_.start_clock(now_);
  for (PortId sender = 0; sender < ports_.size(); ++sender) {
    const std::optional<Package> package = traffic_.take(sender, now_);
    if (package) links_.send(sender, *package, now_);
    if (const auto channel = near_channel(sender)) {
      LinkClock::Channel& seen = record_.channels[*channel];
      seen.ready = flow_.gates.takes_now(sender);
      seen.down = flow_.gates.down(sender);
      seen.granted = package;
    }
  }
  links_.transmit(now_);
  Receiver receiver{*this};
  links_.receive(now_, receiver);
  links_.send_words(now_);
  carry_frames();
  for (unsigned channel = 0; channel < link_.channels(); ++channel) {
    const ChannelCore& core = links_.core(port(kNear, channel));
    record_.channels[channel].selector = core.incoming_selector;
    record_.channels[channel].dest_er = core.outgoing_selector.dest_er();
  }
  ++now_;
  return std::move(record_);
}

/// Joins each message with its link word, lets the faults have them, and parts them again.
void LinkModel::carry_frames() {
  const Cycle entered = now_ + LinkTiming::kToFiber;
  std::vector<LitFrame> frames(ends_.size());
  for (const auto& [physical, slot] : std::exchange(links_.cables().outbox(), {})) {
    LitFrame& lit = frames[physical];
    lit.entered = entered;
    lit.fibers = slot.fibers;
    if (slot.link_word == FiberSlot::kNoLinkWord) {
      lit.frame.message = slot.message;
    } else {
      lit.frame.link_word = slot.link_word;
    }
  }
  std::vector<LitFrame>& arriving = in_flight_.emplace_back(link_.physical_channels());
  for (PortId physical = 0; physical < frames.size(); ++physical) {
    const LinkEnd& end = ends_[physical];
    const LitFrame hit = fibers_.pass(physical, frames[physical]);
    Message errors = hit.frame.message;
    errors ^= frames[physical].frame.message;
    links_.cables().bring(
        {end.peer, {entered, FiberSlot::kNoLinkWord, hit.frame.message, errors, hit.fibers}}, now_);
    links_.cables().bring({end.peer, {entered, hit.frame.link_word, {}, {}, hit.fibers}}, now_);
    if (end.bundle == kNear) {
      record_.physicals[end.channel].sent = frames[physical];
    } else {
      arriving[end.channel] = hit;
    }
  }
}

/// The register in front of the decoder takes the last clock of the flight.
std::optional<std::vector<LitFrame>> LinkModel::take_arrivals() {
  if (now_ + 1 < LinkTiming(link_).to_decoder()) return std::nullopt;
  std::vector<LitFrame> arrivals = std::move(in_flight_.front());
  in_flight_.pop_front();
  return arrivals;
}

void LinkModel::checked(PortId physical, const DecodedMessage& message, Cycle /*now*/) {
  if (const auto channel = near_channel(physical))
    record_.physicals[*channel].status = message.status;
}

void LinkModel::credit_heard(PortId port, const CreditReport& credit, Cycle /*now*/) {
  if (const auto channel = near_channel(port)) record_.channels[*channel].heard = credit;
}

void LinkModel::word_sent(PortId port, const LinkWord& word, bool /*hit*/, Cycle /*now*/) {
  if (const auto channel = near_channel(port)) record_.channels[*channel].reported = word.credit;
}

void LinkModel::report_wanted(PortId port, Cycle /*now*/) {
  if (const auto channel = near_channel(port)) record_.channels[*channel].wants_report = true;
}

void LinkModel::report_heard(PortId port, const LinkMessage& report, Cycle /*now*/) {
  if (near_channel(port)) record_.heard = report;
}

std::vector<LinkModel::Step> LinkModel::steps() const {
  std::vector<Step> steps;
  for (const Recovery& recovery : links_.recoveries()) {
    // Silence is the one cause that the sender sees.
    const bool by_sender = recovery.cause == Recovery::Cause::kSilence;
    const LinkEnd& end = ends_[recovery.receiver];
    steps.push_back({recovery, end.channel, (end.bundle == kNear) != by_sender});
  }
  return steps;
}

}  // namespace star
