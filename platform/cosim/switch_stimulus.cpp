#include "platform/cosim/switch_stimulus.h"

#include <initializer_list>

#include "star/channel/context_generator.h"

#include "platform/cosim/random_package.h"

namespace star {
namespace {

using Pins = SwitchPins;

constexpr unsigned kAlways = 1U << 16;

/// Each interval stays within its own share of the destinations, so that none can overlap.
constexpr NodeId kZone = kMaxNodes / Pins::kIntervals;

unsigned pick(RandomStream& random, std::initializer_list<unsigned> choices) {
  return choices.begin()[random.below(choices.size())];
}

}  // namespace

SwitchStimulus::SwitchStimulus(const SwitchSettings& settings, RandomStream& random)
    : random_(random), far_(Pins::kLanes, settings.vcs, settings.credits) {
  for (Mood& mood : moods_) {
    mood = {pick(random, {kAlways / 32, kAlways / 4, kAlways / 2, kAlways}),
            pick(random, {kAlways / 8, kAlways / 2, kAlways, kAlways}),
            pick(random, {kAlways / 4, kAlways * 7 / 8, kAlways, kAlways}),
            pick(random, {0, 0, kAlways / 2048, kAlways / 32}), pick(random, {1, 3, 20})};
  }
}

const SwitchInputs& SwitchStimulus::next(const SwitchOutputs& outputs) {
  manage_table();
  for (PortId port = 0; port < Pins::kLanes; ++port) {
    const Mood& mood = moods_[port / Pins::kPorts];
    SwitchInputs::Lane& lane = inputs_.lanes[port];
    for (bool* down : {&lane.in_down, &lane.out_down}) {
      if (mood.damage != 0 && chance(*down ? kAlways / 16 : mood.damage / 16)) *down = !*down;
    }
    send(port, mood, outputs.lanes[port].credit);
    receive(port, mood, outputs.lanes[port].package);
  }
  ++now_;
  return inputs_;
}

/// Fills the table first. Later writes may disable an entry, or name no port or no entry.
void SwitchStimulus::manage_table() {
  const bool filling = now_ < intervals_.size();
  const bool odd = !filling && chance(kAlways / 8);
  const unsigned index = filling ? now_ : random_.below(odd ? 8 : intervals_.size());
  const NodeId first = index % Pins::kIntervals * kZone + pick(random_, {0, random_.below(kZone)});
  const NodeId room = kZone - 1 - first % kZone;
  const Interval interval{first, first + pick(random_, {0, room, random_.below(room + 1)}),
                          odd ? random_.below(4) : (index + random_.below(2)) % Pins::kPorts};
  inputs_.table_write = filling || chance(kAlways / 256);
  inputs_.table_index = index;
  inputs_.table_entry = {!odd || chance(kAlways / 2), interval};
  if (inputs_.table_write && index < intervals_.size()) intervals_[index] = interval;
}

/// Mostly for another port, and often at the very edge of an interval.
NodeId SwitchStimulus::choose_destination(PortId port) {
  const Interval* interval = nullptr;
  for (unsigned tries = 0; tries < 4 && (tries == 0 || interval->port == port % Pins::kPorts);
       ++tries) {
    interval = &intervals_[random_.below(intervals_.size())];
  }
  const NodeId within = interval->first + random_.below(interval->last - interval->first + 1);
  return pick(random_, {within, within, within, within, interval->first, interval->last,
                        interval->first - 1, interval->last + 1}) %
         kMaxNodes;
}

void SwitchStimulus::send(PortId port, const Mood& mood, const CreditReport& credit) {
  far_.gates.update(port, credit.vc, credit.count, credit.empty, now_);
  SwitchInputs::Lane& lane = inputs_.lanes[port];
  lane.in_valid = false;
  if (!chance(mood.load)) return;
  lane.in_package = random_package(random_);  // If it is not sent, the switch must ignore it.
  const unsigned vc = random_.below(far_.vcs);
  if (lane.in_down) return;
  if (!far_.gates.can_send(port, vc) && !chance(mood.damage)) {
    ++credit_stalls;
    return;
  }
  far_.gates.spend(port, vc, now_);
  lane.in_valid = true;

  OpenPacket& packet = packets_[port][vc];
  const bool first = packet.left == 0;
  if (first) packet = {choose_destination(port), 1 + random_.below(mood.longest_packet)};
  Context& context = lane.in_package.context;
  context =
      ContextGenerator(kDefaultLayout, packet.destination, vc, kDefaultLayout.program(context))
          .build({}, first, --packet.left == 0)
          .context;
  if (chance(mood.damage)) {
    context.bits ^= 1U << pick(random_, {kFirstBit, kLastBit, kVcLsb + random_.below(kVcBits),
                                         kDestinationLsb + random_.below(kDestinationBits)});
  }
}

/// Damage here loses a message or adds one, as a miscorrected VC does, or loses a link word.
void SwitchStimulus::receive(PortId port, const Mood& mood, const std::optional<Package>& package) {
  if (package && !chance(mood.damage))
    far_.reporter.arrive(port, kDefaultLayout.vc.of(package->context), false);
  const unsigned vc = random_.below(far_.vcs);
  if (chance(mood.damage / 8)) far_.reporter.arrive(port, vc, false);
  if (far_.reporter.held(port, vc) != 0 && chance(mood.drain)) far_.reporter.release(port, vc, 1);

  SwitchInputs::Lane& lane = inputs_.lanes[port];
  lane.out_ready = chance(mood.ready);
  lane.credit = far_.reporter.take_report(port, now_);
  lane.credit_valid = !chance(mood.damage * 4);
  if (!lane.credit_valid || chance(mood.damage / 8)) {
    lane.credit = {wrap_count(random_.bits()), static_cast<std::uint8_t>(random_.below(kMaxVcs)),
                   chance(kAlways / 2)};
  }
}

}  // namespace star
