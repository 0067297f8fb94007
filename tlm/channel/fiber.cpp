#include "star/channel/fiber.h"

#include <algorithm>
#include <cmath>

#include "star/channel/link_config.h"
#include "star/channel/omb.h"

namespace star {

Message Damage::errors(const Message& sent) const {
  Message errors = flipped.message;
  for (unsigned w = 0; w < kWordsPerMessage; ++w) {
    errors.words[w] ^= sent.words[w] & cleared.message.words[w];
  }
  return errors;
}

Fiber::Fiber(double ber, std::uint64_t seed, const std::string& name,
             const std::optional<SerialConfig>& serial)
    : noise_(seed, name + ".noise"),
      strikes_(seed, name + ".faults"),
      serial_(serial),
      link_ber_(ber),
      error_clock_(LinkTiming::kToFiber) {
  LaneHealth health;
  ber_ = serial ? serial_ber(false, {}, health) : ber;
  gap_ = GapDistribution(ber_);
  draw_error_from(0);
}

void Fiber::add(const Fault& fault) { schedule(fault, std::max(fault.at, LinkTiming::kToFiber)); }

void Fiber::schedule(const Fault& fault, Cycle from) {
  const std::uint64_t gap = fault.rate == 0 ? 0 : GapDistribution(fault.rate)(strikes_);
  if (gap != GapDistribution::kEndless && from + gap < fault.until) {
    pending_.emplace(from + gap, fault);
  }
}

Cycle Fiber::next_event() const {
  return std::min(
      {error_clock_, next_change_, pending_.empty() ? kNever : pending_.begin()->first});
}

double Fiber::faulty_ber(unsigned step, std::optional<unsigned> lane) const {
  double ber = link_ber_;
  double burst_ber = 0;
  for (const auto& [fault, ends] : active_) {
    if (fault.lane && fault.lane != lane) continue;
    if (fault.kind == Fault::Kind::kDegrade) ber = fault.ber[step];
    if (fault.kind == Fault::Kind::kBurst) burst_ber = std::max(burst_ber, fault.ber[step]);
  }
  return std::max(ber, burst_ber);
}

/// The rate for the bits of a message that stands for all that the lanes send in its clock.
double Fiber::serial_ber(bool in_use, SerialMode mode, LaneHealth& health) const {
  const SerialConfig& serial = serial_.value();
  const unsigned step = mode.half_rate ? 1 : 0;
  double ber = in_use ? faulty_ber(step, std::nullopt) : link_ber_;
  LaneSet seen = mode.dropped;
  double excess = 0;
  for (const auto& [fault, ends] : active_) {
    if (!in_use || !fault.lane) continue;
    const auto bit = static_cast<LaneSet>(1U << *fault.lane);
    if (fault.kind == Fault::Kind::kCut) health.lost |= bit & ~mode.dropped;
    if ((std::exchange(seen, seen | bit) & bit) != 0) continue;
    const double own_excess = faulty_ber(step, fault.lane) - ber;
    if (own_excess > 0) health.noisy |= bit;
    excess += own_excess;
  }
  ber = std::clamp(ber + excess / serial.lanes_in_use(mode), 0.0, 1.0);
  return -std::expm1(std::log1p(-ber) * serial.bits_per_clock(mode) / kMessageBits);
}

Damage Fiber::pass(Cycle entered, std::optional<unsigned> extra_fibers, SerialMode mode) {
  Damage damage;
  strike(entered, damage);

  next_change_ = kNever;
  for (const auto& [fault, ends] : active_) {
    next_change_ = std::min(next_change_, ends);
    if (fault.kind == Fault::Kind::kCut && !fault.lane) damage.dark = true;
  }
  double ber = link_ber_;
  if (serial_) {
    ber = serial_ber(extra_fibers.has_value(), mode, damage.lanes);
  } else if (extra_fibers) {
    ber = faulty_ber(*extra_fibers, std::nullopt);
  }
  if (damage.dark) ber = 0;
  if (ber != ber_) {
    ber_ = ber;
    gap_ = GapDistribution(ber);
    error_clock_ = entered;
    draw_error_from(0);
  }
  for (; error_clock_ == entered; draw_error_from(error_bit_ + 1)) damage.flipped.flip(error_bit_);

  // Every frame has bits on every lane, so one that is lost spoils them all.
  if (damage.lanes.lost != 0 && !damage.dark) {
    damage.flipped.message.words[0] |= 1;
    damage.flipped.link_word |= 1;
    next_change_ = entered + 1;
  }
  for (const Active& active : active_) {
    if (extra_fibers && !damage.dark && active.fault.kind == Fault::Kind::kStuck) {
      stick(active.fault, kLeastFibers + *extra_fibers, entered, damage);
    }
  }
  return damage;
}

void Fiber::strike(Cycle entered, Damage& damage) {
  while (!pending_.empty() && pending_.begin()->first == entered) {
    const Fault fault = pending_.extract(pending_.begin()).mapped();
    const bool flip = fault.kind == Fault::Kind::kFlip;
    const Cycle duration = flip ? 1 : fault.duration;
    const Cycle ends = duration == kNever ? kNever : entered + duration;
    if (flip) {
      damage.flipped.message ^= fault.bits;
    } else {
      active_.push_back({fault, ends});
    }
    if (fault.rate != 0 && ends != kNever) schedule(fault, ends);
  }
  active_.erase(std::remove_if(active_.begin(), active_.end(),
                               [&](const Active& active) { return active.ends <= entered; }),
                active_.end());
}

/// The descrambler turns the fiber's one level into the key's bits, or their inverse.
void Fiber::stick(const Fault& fault, unsigned fibers, Cycle entered, Damage& damage) {
  if (fault.fiber >= fibers) return;
  next_change_ = entered + 1;
  const FiberFrame key = omb::scrambler_key(entered);
  const auto stick_word = [&](unsigned first, unsigned width, std::uint64_t key_bits,
                              std::uint64_t& cleared, std::uint64_t& flipped) {
    const std::uint64_t every_nth = low_mask(60) / low_mask(fibers);
    const std::uint64_t stuck =
        field(every_nth << (fault.fiber + fibers - first % fibers) % fibers, 0, width);
    cleared |= stuck;
    flipped = (flipped & ~stuck) | ((fault.level ? ~key_bits : key_bits) & stuck);
  };
  for (unsigned w = 0; w < kWordsPerMessage; ++w) {
    stick_word(w * secded::kWordBits, secded::kWordBits, key.message.words[w],
               damage.cleared.message.words[w], damage.flipped.message.words[w]);
  }
  stick_word(kMessageBits, kLinkWordBits, key.link_word, damage.cleared.link_word,
             damage.flipped.link_word);
}

void Fiber::draw_error_from(std::uint64_t bit) {
  const std::uint64_t gap = gap_(noise_);
  if (gap == GapDistribution::kEndless) {
    error_clock_ = kNever;
    return;
  }
  error_clock_ += (bit + gap) / kFrameBits;
  error_bit_ = (bit + gap) % kFrameBits;
}

void Fiber::calm() {
  link_ber_ = 0;
  pending_.clear();
}

}  // namespace star
