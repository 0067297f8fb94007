#include "star/packet/link_troubles.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "star/channel/edc_pipe.h"

namespace star {

LinkTroubles::LinkTroubles(const FabricConfig& config, Down on_down)
    : config_(config),
      plan_(config),
      kinds_(config.link_kinds()),
      on_down_(std::move(on_down)),
      disturbed_(config.topology.directions.size()) {
  for (std::uint32_t number = 0; number < disturbed_.size(); ++number) {
    const Direction& direction = config.topology.directions[number];
    const LinkConfig link = config.link_of(direction);
    for (unsigned channel = 0; channel < link.physical_channels(); ++channel) {
      const std::optional<Fiber> fiber = plan_.fiber(direction, link, channel);
      if (!fiber || fiber->next_event() == kNever) continue;
      events_.push({fiber->next_event(), key_of(number, channel), Event::Kind::kFiber, 0});
    }
  }
}

const LinkConfig& LinkTroubles::link_of(Key key) const {
  const Direction& direction = config_.topology.directions[direction_of(key)];
  return *std::find(kinds_.begin(), kinds_.end(), config_.link_of(direction));
}

const ChannelHistory* LinkTroubles::find(Key key) const {
  if (!disturbed_[direction_of(key)]) return nullptr;
  const auto found = histories_.find(key);
  return found == histories_.end() ? nullptr : &found->second;
}

/// For one that is to be added to. It forgets what is past.
ChannelHistory& LinkTroubles::history(Key key) {
  disturbed_[direction_of(key)] = true;
  ChannelHistory& own = histories_[key];
  const auto forget = [](auto& list, auto&& is_past) {
    list.erase(list.begin(), std::find_if_not(list.begin(), list.end(), is_past));
  };
  forget(own.outages, [&](const auto& outage) { return outage.until < present_; });
  forget(own.misses, [&](const auto& miss) { return miss.at + 2 * kHoldClocks < present_; });
  return own;
}

void LinkTroubles::step() {
  const Event event = events_.top();
  events_.pop();
  if (event.kind == Event::Kind::kFiber) return strike(event.key, event.at);
  if (event.kind != Event::Kind::kLoss) return follow_step(event);
  if (const std::optional<Key> channel = listener(event.key, link_of(event.key))) {
    climb(*channel, Recovery::Cause::kLossOfSignal, event.at);
  }
}

/// A fiber whose way of use changes must be told so in that clock.
void LinkTroubles::visit_at(Key key, Cycle at) {
  if (const auto found = fibers_.find(key); found != fibers_.end()) found->second.armed = at;
  events_.push({at, key, Event::Kind::kFiber, 0});
}

void LinkTroubles::strike(Key key, Cycle now) {
  auto found = fibers_.find(key);
  if (found == fibers_.end()) {
    const LinkConfig& link = link_of(key);
    auto fiber = plan_.fiber(config_.topology.directions[direction_of(key)], link, channel_of(key));
    if (!fiber || calm_) return;
    found = fibers_.emplace(key, Physical{std::move(*fiber), &link, now}).first;
  }
  Physical& physical = found->second;
  if (physical.armed != now) return;

  // A spare rests on all its fibers until it is claimed. What a channel has left is not watched.
  const bool is_spare = channel_of(key) >= physical.link->channels();
  const auto owner = is_spare ? spare_owners_.find(key) : spare_owners_.end();
  const ChannelHistory* user = find(owner == spare_owners_.end() ? key : owner->second);
  std::optional<unsigned> extra = is_spare ? physical.link->most_extra_fibers() : 0;
  if (user != nullptr) {
    const bool here = user->sent_rung.spare == is_spare && !user->selector.down();
    extra = here ? std::optional<unsigned>(user->sent_rung.extra_fibers) : std::nullopt;
  }
  const Damage damage =
      physical.fiber.pass(now, extra, user == nullptr ? SerialMode() : user->sent_mode);
  physical.armed = physical.fiber.next_event();
  if (physical.armed != kNever) events_.push({physical.armed, key, Event::Kind::kFiber, 0});

  const bool was_dark = std::exchange(physical.dark, damage.dark);
  if (was_dark) physical.trusted_from = now;
  // Whether the spare has light is known only once all fibers of this clock have passed.
  if (damage.dark && !was_dark) events_.push({now, key, Event::Kind::kLoss, 0});
  if (damage.dark) return;
  if (!damage.spares_word() && listener(key, *physical.link)) ++errors_.link_words_lost;
  if (damage.spares_message()) return;
  physical.lanes = damage.lanes;
  static const Message idle = encode({});
  if (const Message errors = damage.errors(idle); errors.any()) check(key, physical, errors, now);
}

/// What SECDED makes of a message depends on its errors alone.
void LinkTroubles::check(Key key, Physical& physical, const Message& errors, Cycle now) {
  DecodedMessage decoded{{}, secded::Status::kUncorrectable};
  if (!physical.link->serial) {
    if (!spoils_a_word(errors)) {
      ++errors_.corrected;
      return;
    }
    Message message = encode({});
    decoded = decode(message ^= errors);
  }
  const bool detected = decoded.status == secded::Status::kUncorrectable;
  ++(detected ? errors_.uncorrectable : errors_.undetected);
  if (detected) physical.trusted_from = now + 1;
  const std::optional<Key> channel = listener(key, *physical.link);
  if (!channel) return;
  ChannelHistory& own = history(*channel);
  if (!own.selector.listening()) return;
  if (detected) return climb(*channel, Recovery::Cause::kError, now);
  ++errors_.escaped;
  own.misses.push_back({now - LinkTiming::kToFiber, decoded.package});
}

const ChannelHistory* LinkTroubles::cross(std::uint32_t direction, unsigned channel,
                                          Crossing& span) {
  const auto look_ahead = [&] {
    run_until(span.end / kClockPeriod + LinkTiming::kToFiber + kHoldClocks + 1);
  };
  look_ahead();
  const Key key = key_of(direction, channel);
  if (find(key) == nullptr) return nullptr;
  ChannelHistory* const own = &histories_.at(key);
  span.end = span.start + std::llround(static_cast<double>(span.end - span.start) * own->slowdown);
  count_resends(key, *own, span);

  // What is worked out meanwhile may change the list, so each outage is looked up anew.
  for (Cycle passed = span.start / kClockPeriod;;) {
    look_ahead();
    const auto next = std::find_if(own->outages.begin(), own->outages.end(),
                                   [&](const auto& outage) { return outage.until > passed; });
    if (next == own->outages.end() || next->from * kClockPeriod >= span.end) break;
    if (next->until == kNever) {
      step();
      continue;
    }
    passed = next->until;
    const Time from = std::max(span.start, next->from * kClockPeriod);
    if (passed >= own->down_from) {
      span.end = std::max(span.start, passed * kClockPeriod);
      span.lost = true;
      return own;
    }
    span.end += passed * kClockPeriod - from;
    if (from == span.start) span.start = passed * kClockPeriod;
  }
  if (own->down_from != kNever && span.end > own->down_from * kClockPeriod) span.lost = true;
  return own;
}

/// All that went out before the sender heard of an error goes again. Worms that follow the outage
/// with no gap would have been among that, as far as there was time.
void LinkTroubles::count_resends(Key key, ChannelHistory& own, const Crossing& span) {
  for (ChannelHistory::Outage& outage : own.outages) {
    const Time from = outage.from * kClockPeriod;
    const bool waited = span.start / kClockPeriod >= outage.until;
    if (from >= span.end ||
        (waited && span.start > (outage.until + 1) * kClockPeriod + outage.resent)) {
      continue;
    }
    const LinkTiming timing(link_of(key));
    const Time heard = from + (2 * timing.to_receiver() + 3) * kClockPeriod;
    const Time first = std::max(waited ? span.asked : span.start, from + outage.resent);
    if (first >= heard) continue;
    const Time used = std::min(span.end - std::max(span.start, from), heard - first);
    outage.resent += used;
    errors_.resent += std::llround(static_cast<double>(used) / kClockPeriod /
                                   timing.message_clocks / own.slowdown);
  }
}

bool LinkTroubles::is_down(std::uint32_t direction, unsigned channel, Cycle now) const {
  const ChannelHistory* own = find(key_of(direction, channel));
  return own != nullptr && now >= own->down_from;
}

void LinkTroubles::settle(Cycle now) {
  catch_up(now + LinkTiming::kToFiber);
  calm_ = true;
  for (auto& [key, physical] : fibers_) physical.fiber.calm();
  const Cycle limit = now + config_.slowest_timing().ack_timeout();
  while (recovering_ != 0 && !events_.empty() && events_.top().at < limit) step();
}

std::vector<NamedRecovery> LinkTroubles::recoveries() const {
  auto steps = recoveries_;
  std::stable_sort(steps.begin(), steps.end(), [](const auto& a, const auto& b) {
    return std::tie(a.second.detected, a.first) < std::tie(b.second.detected, b.first);
  });
  std::vector<NamedRecovery> named;
  named.reserve(steps.size());
  for (const auto& [key, step] : steps) {
    named.push_back({config_.topology.directions[direction_of(key)], channel_of(key), step});
  }
  return named;
}

}  // namespace star
