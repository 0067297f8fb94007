#include "platform/cosim/switch_stimulus.h"

#include "star/channel/context_generator.h"

#include "platform/cosim/random_package.h"

namespace star {
namespace {

using Pins = SwitchPins;

constexpr unsigned kAlways = 1U << 16;

/// Each interval stays within its own share of the destinations, so that none can overlap.
constexpr NodeId kZone = kMaxNodes / Pins::kIntervals;

}  // namespace

SwitchStimulus::SwitchStimulus(const SwitchSettings& settings, RandomStream& random)
    : random_(random),
      far_(Pins::kLanes, settings.vcs, settings.credits),
      first_zone_(random.below(Pins::kIntervals)),
      filling_pace_(pick(random, {kAlways / 32, kAlways})) {
  for (Mood& mood : moods_) {
    mood = {pick(random, {kAlways / 32, kAlways / 4, kAlways / 2, kAlways}),
            pick(random, {kAlways / 8, kAlways / 2, kAlways, kAlways}),
            pick(random, {kAlways / 4, kAlways * 7 / 8, kAlways, kAlways}),
            pick(random, {0, 0, kAlways / 2048, kAlways / 32}),
            pick(random, {1, 3, 20}),
            std::nullopt};
  }
  const unsigned first = random.below(Pins::kPlanes);
  for (unsigned n = 0; n < kDefences; ++n) {
    const auto defence = static_cast<Defence>(n);
    moods_[(first + n) % Pins::kPlanes] = {
        kAlways, kAlways, defence == Defence::kOverrun ? kAlways / 16 : kAlways, 0, 1, defence};
  }
}

const SwitchInputs& SwitchStimulus::next(const SwitchOutputs& outputs) {
  manage_table();
  credit_stalls_ = 0;
  for (PortId port = 0; port < Pins::kLanes; ++port) {
    const Mood& mood = moods_[port / Pins::kPorts];
    SwitchInputs::Lane& lane = inputs_.lanes[port];
    for (bool* down : {&lane.in_down, &lane.out_down}) {
      if (mood.damage != 0 && chance(*down ? kAlways / 16 : mood.damage / 16)) *down = !*down;
    }
    if (mood.provokes == Defence::kDeadOutput) lane.out_down = true;
    send(port, mood, outputs.lanes[port].credit);
    receive(port, mood, outputs.lanes[port].package);
  }
  ++now_;
  return inputs_;
}

/// Fills the table first. Later writes may disable an entry, or name no port or no entry.
void SwitchStimulus::manage_table() {
  const bool filling = filled_ < intervals_.size();
  const bool odd = !filling && chance(kAlways / 4);
  const unsigned index = filling ? filled_ : random_.below(odd ? 8 : intervals_.size());
  const NodeId first =
      (first_zone_ + index) % Pins::kIntervals * kZone + pick(random_, {0, random_.below(kZone)});
  const NodeId room = kZone - 1 - first % kZone;
  const Interval interval{first, first + pick(random_, {0, room, random_.below(room + 1)}),
                          odd ? random_.below(4) : (index + random_.below(2)) % Pins::kPorts};
  inputs_.table_write = chance(filling ? filling_pace_ : kAlways / 128);
  filled_ += static_cast<unsigned>(filling && inputs_.table_write);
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
  // A credit spent on a VC that is not there never comes back.
  const bool overruns =
      mood.provokes == Defence::kOverrun || mood.provokes == Defence::kBadDestination;
  if (!far_.gates.can_send(port, vc) && !overruns && !chance(mood.damage)) {
    ++credit_stalls_;
    return;
  }
  far_.gates.spend(port, vc, now_);
  lane.in_valid = true;

  OpenPacket& packet = packets_[port][vc];
  const bool first = packet.left == 0;
  if (first) packet = {choose_destination(port), 1 + random_.below(mood.longest_packet)};
  const ContextLayout& layout = kDefaultLayout;
  Context& context = lane.in_package.context;
  context.bits =
      (context.bits & layout.program_mask()) | ContextGenerator(layout, packet.destination, vc, 0)
                                                   .build({}, first, --packet.left == 0)
                                                   .context.bits;
  spoil(context, mood);
}

void SwitchStimulus::spoil(Context& context, const Mood& mood) {
  if (mood.provokes == Defence::kOrphan) context.bits &= ~kDefaultLayout.first.mask();
  if (mood.provokes == Defence::kClosedPacket) context.bits &= ~kDefaultLayout.last.mask();
  if (mood.provokes == Defence::kBadDestination) {
    context.bits |= kDefaultLayout.vc.place(random_.below(kMaxVcs));
  }
  if (!chance(mood.damage)) return;
  context.bits ^=
      1U << pick(random_, {kValidBit, kFirstBit, kLastBit, kVcLsb + random_.below(kVcBits),
                           kDestinationLsb + random_.below(kDestinationBits)});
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
    // A count that is nearly right meets the gate's limits.
    const unsigned error = chance(kAlways / 2) ? random_.below(9) - 4 : random_.bits();
    lane.credit = {
        wrap_count(lane.credit.count + error),
        static_cast<std::uint8_t>(pick(random_, {lane.credit.vc, random_.below(kMaxVcs)})),
        chance(kAlways / 2)};
  }
}

}  // namespace star
