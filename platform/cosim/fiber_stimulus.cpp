#include "platform/cosim/fiber_stimulus.h"

#include <algorithm>
#include <utility>

namespace star {

FiberStimulus::FiberStimulus(const LinkEpisode& episode, const std::vector<LinkEnd>& ends,
                             RandomStream& random)
    : random_(random), lit_(ends.size()) {
  const LinkConfig& link = episode.link;
  const Cycle timeout = LinkTiming(link).replay_timeout();
  const bool calm = episode.calm();
  const double ber = !calm && random.chance(0.3) ? 2e-3 * random.unit() : 0;
  // An end whose reports are all lost can neither ask for a replay, nor say that it has given up.
  const unsigned mute_end = random.below(16);
  const double faulty = random.unit();
  const Fault shared = any_fault(episode.length, timeout);
  for (const LinkEnd& end : ends) {
    Fiber& fiber = fibers_.emplace_back(ber, random.bits(), "");
    if (calm) continue;
    for (unsigned left = 4; left != 0 && random.chance(faulty); --left) {
      fiber.add(random.chance(0.2) ? shared : any_fault(episode.length, timeout));
    }
    const bool control = link.is_control(end.channel);
    if (random.chance(control ? 0.2 : 0.6)) {
      Fault bursts{Fault::Kind::kBurst, 0, 1 + random.below(5), {}, {0.05, 0.05, 0.05}};
      bursts.rate = 4 * random.unit() * random.unit() / static_cast<double>(timeout);
      fiber.add(bursts);
    }
    if (control && end.bundle == mute_end) fiber.add({Fault::Kind::kCut, timeout});
  }
}

Fault FiberStimulus::any_fault(Cycle length, Cycle timeout) {
  Fault fault{static_cast<Fault::Kind>(random_.below(5)), random_.below(length)};
  const unsigned first = secded::kWordBits * random_.below(kWordsPerMessage);
  for (unsigned count = 2 + random_.below(2); count != 0; --count) {
    fault.bits.flip(first + random_.below(secded::kWordBits));
  }
  std::fill_n(fault.ber.begin(), 1 + random_.below(fault.ber.size()), 0.1 * random_.unit());
  fault.fiber = random_.below(kFibers);
  fault.level = random_.chance(0.5);
  if (fault.kind == Fault::Kind::kBurst || random_.chance(0.7)) {
    fault.duration = 1 + random_.below(random_.chance(0.5) ? 6 : 4 * timeout);
  }
  if (fault.kind == Fault::Kind::kFlip || random_.chance(0.2)) {
    fault.rate = random_.unit() / static_cast<double>(timeout);
  }
  return fault;
}

void FiberStimulus::pass(PortId physical, LitFrame& lit) {
  const bool same = std::exchange(lit_[physical], lit.fibers) == lit.fibers && lit.fibers != 0;
  if (same && lit.entered < fibers_[physical].next_event()) return;
  const unsigned extra_fibers = std::max(lit.fibers, kLeastFibers) - kLeastFibers;
  const Damage damage = fibers_[physical].pass(lit.entered, extra_fibers);
  lit.frame.message ^= damage.errors(lit.frame.message);
  lit.frame.link_word ^= damage.word().errors(lit.frame.link_word);
  if (damage.dark) lit_[physical] = lit.fibers = 0;
}

}  // namespace star
