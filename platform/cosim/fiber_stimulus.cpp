#include "platform/cosim/fiber_stimulus.h"

#include <string>

#include "star/channel/link_message.h"

namespace star {

FiberStimulus::FiberStimulus(const LinkConfig& link, const std::vector<LinkEnd>& ends, Cycle length,
                             RandomStream& random)
    : random_(random), forgery_(random.chance(0.3) ? 0.02 : 0) {
  const Cycle timeout = LinkTiming(link).replay_timeout();
  const double ber = random.chance(0.3) ? 2e-3 * random.unit() : 0;
  // An end whose reports are all lost cannot say that it has given up.
  const bool mute = random.chance(length > 70 * timeout ? 0.7 : 0.03);
  const double faulty = random.unit();
  const Fault shared = any_fault(length, timeout);
  for (const LinkEnd& end : ends) {
    Fiber& fiber = fibers_.emplace_back(ber, random.bits(), "");
    for (unsigned left = 4; left != 0 && random.chance(mute ? 0.2 : faulty); --left) {
      fiber.add(random.chance(0.2) ? shared : any_fault(length, timeout));
    }
    if (!link.is_control(end.channel) && random.chance(0.5)) {
      Fault bursts{Fault::Kind::kBurst, 0, 1 + random.below(5), {}, {0.05, 0.05, 0.05}};
      bursts.rate = random.unit() / static_cast<double>(mute ? 10 * timeout : timeout);
      fiber.add(bursts);
    }
    if (mute && end.bundle != 0 && link.is_control(end.channel))
      fiber.add({Fault::Kind::kCut, timeout});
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

LitFrame FiberStimulus::pass(PortId physical, LitFrame sent) {
  const Damage damage = fibers_[physical].pass(sent.entered, sent.fibers - kLeastFibers);
  if (forgery_ != 0 && random_.chance(forgery_)) forge(sent.frame);
  sent.frame.message ^= damage.errors(sent.frame.message);
  sent.frame.link_word ^= damage.word().errors(sent.frame.link_word);
  if (damage.dark) sent.fibers = 0;
  return sent;
}

void FiberStimulus::forge(FiberFrame& frame) {
  if (random_.chance(0.5)) {
    LinkWord word = LinkWord::unpack(frame.link_word).value_or(LinkWord{});
    word.ack = wrap_count(word.ack + random_.below(random_.chance(0.8) ? 40 : 4096) - 4);
    word.credit.vc ^= random_.below(random_.chance(0.5) ? kMaxVcs : 1);
    word.credit.empty = random_.chance(0.5);
    frame.link_word = word.pack();
    return;
  }
  Package package = decode(frame.message).package;
  const Context context = package.context;
  // Reports are trusted, so none is made up.
  const bool mimics = context.bits != 0 && LinkMessage::unpack(package);
  package.context.bits ^=
      1U << (random_.chance(0.5) && !mimics ? kValidBit : kVcLsb + random_.below(kVcBits));
  frame.message = encode(package);
}

}  // namespace star
