#include "star/channel/transmitters.h"

#include <algorithm>
#include <utility>

namespace star {

using Source = OutgoingSelector::Source;

Transmitters::Transmitters(LinkState& state)
    : state_(state),
      spares_(state.map),
      restless_(state.map.size()),
      reporting_(state.map.bundles()) {}

void Transmitters::expect_trouble() {
  senders_.resize(state_.map.size());
  fibers_.resize(state_.map.size());
  bundles_.resize(state_.map.bundles());
}

void Transmitters::set_fiber(PortId physical, Fiber fiber) {
  fibers_[physical] = std::make_unique<Faulty>(Faulty{std::move(fiber)});
  arm(physical);
}

std::optional<Fiber> Transmitters::take_fiber(PortId physical) {
  if (fibers_.empty() || fibers_[physical] == nullptr) return std::nullopt;
  return std::move(std::exchange(fibers_[physical], nullptr)->fiber);
}

Passage* Transmitters::passage(PortId physical) {
  const auto found = passages_.find(physical);
  return found == passages_.end() ? nullptr : &found->second;
}

void Transmitters::calm_fibers() {
  for (PortId physical = 0; physical < fibers_.size(); ++physical) {
    if (fibers_[physical] == nullptr) continue;
    fibers_[physical]->fiber.calm();
    restless_.add(spares_.swap(physical));
  }
}

void Transmitters::arm(PortId physical) {
  Faulty& faulty = *fibers_[physical];
  const Cycle event = faulty.fiber.next_event();
  if (std::exchange(faulty.armed, event) != event && event != kNever) {
    timers_.arm(event - LinkTiming::kToFiber, physical);
  }
}

const Damage& Transmitters::expose(PortId physical, std::optional<unsigned> extra_fibers,
                                   SerialMode mode, Cycle now) {
  static constexpr Damage kNone{};
  Faulty* faulty = fibers_[physical].get();
  if (faulty == nullptr) return kNone;
  const Damage& damage = damage_ =
      faulty->fiber.pass(now + LinkTiming::kToFiber, extra_fibers, mode);
  faulty->word_damage = damage.word();
  faulty->dark = damage.dark;
  arm(physical);
  return damage;
}

void Transmitters::transmit(Cycle now) {
  reporting_.retain([&](std::uint32_t bundle) { return pick_report(bundle, now); });
  restless_.retain([&](PortId port) { return transmit_one(port, now); });
}

void Transmitters::request_report(PortId port, Cycle now) {
  const LinkEnd& place = state_.map[port];
  bundles_[place.bundle].to_report |= 1U << place.channel;
  reporting_.add(place.bundle);
  wake_control(place.bundle);
  if (state_.probe != nullptr) state_.probe->report_wanted(port, now);
}

/// Ahead of the report's clock, or a package that is granted in it would leave at once.
void Transmitters::wake_control(std::uint32_t bundle) {
  const LinkConfig& config = state_.link(state_.map.member(bundle, 0));
  for (const unsigned control :
       {config.task_channel(), config.request_channel(), config.control_spare()}) {
    const PortId carrier = state_.map.member(bundle, control);
    if (carries_reports(carrier)) restless_.add(carrier);
  }
}

/// The lowest channel goes first, on all three physical control channels at once, so that any one
/// of them is enough. Says whether more wait.
bool Transmitters::pick_report(std::uint32_t id, Cycle now) {
  Bundle& bundle = bundles_[id];
  const unsigned channel = __builtin_ctz(bundle.to_report);
  const PortId port = state_.map.member(id, channel);
  bundle.report = state_.ends[port].core.incoming_selector.report(channel);
  bundle.report.mode = state_.wanted_modes[port];
  bundle.reported_at = now;
  bundle.to_report &= bundle.to_report - 1;
  return bundle.to_report != 0;
}

/// A spare counts as in use until a channel takes it: what that one leaves is not watched.
bool Transmitters::in_use(PortId port) const {
  if (state_.map.is_spare(port)) return !spares_.claimed(port);
  return !state_.ends[port].core.incoming_selector.down();
}

bool Transmitters::carries_reports(PortId port) const {
  return state_.map.is_control(port) &&
         (state_.link(port).has_spares() || !state_.map.is_spare(port));
}

/// Whether an error in this clock's message would take a report with it.
bool Transmitters::guards_report(PortId port, Cycle now) const {
  const Cycle reported = bundles_[state_.map[port].bundle].reported_at;
  return carries_reports(port) && reported <= now && now <= reported + state_.timing(port).hold;
}

/// A physical channel that carries no channel rests on all its fibers, where it is safest.
Transmitters::Outlet Transmitters::outlet(PortId port) const {
  const Rung rung = state_.ends[port].core.outgoing_selector.rung();
  return {spares_.swap(port),
          state_.map.is_spare(port) ? state_.link(port).most_extra_fibers() : rung.extra_fibers};
}

Transmission Transmitters::describe_next(PortId port) const {
  const auto [physical, extra_fibers] = outlet(port);
  return {port, physical, {}, state_.ends[port].core.resend_queue.next(), false, extra_fibers};
}

void Transmitters::show_next(PortId port, Cycle now) const {
  const ResendQueue& queue = state_.ends[port].core.resend_queue;
  Transmission sent = describe_next(port);
  sent.package = queue.peek();
  sent.replay = queue.replaying();
  state_.probe->transmitted(sent, now);
}

/// Says whether the port stays restless.
bool Transmitters::transmit_one(PortId port, Cycle now) {
  LinkState::End& end = state_.ends[port];
  const ResendQueue& queue = end.core.resend_queue;
  const LinkEnd& place = state_.map[port];
  const bool is_channel = !state_.map.is_spare(port);
  const bool guarding = guards_report(port, now);
  Transmission sent = describe_next(port);
  const Damage& damage = expose(
      sent.physical, in_use(port) || guarding ? std::optional(sent.extra_fibers) : std::nullopt,
      senders_[port].mode, now);
  const bool was_careful = std::exchange(end.careful, end.every_clock || place.cut || damage.dark ||
                                                          end.core.incoming_selector.down());

  const Source source =
      pace(port,
           end.core.outgoing_selector.select(guarding && bundles_[place.bundle].reported_at == now,
                                             queue.backlog() != 0),
           now);
  sent.replay = source == Source::kResendQueue && queue.replaying();
  state_.errors.resent += static_cast<std::uint64_t>(sent.replay);

  // When the light comes back, the receiver must see a slot that says so.
  const bool unharmed = !was_careful && !end.careful && damage.spares_message();
  bool& owes_idle = senders_[port].owes_idle;
  if (unharmed && source == Source::kResendQueue) {
    if (state_.probe != nullptr) show_next(port, now);
    state_.launch(port, now);
  } else if (unharmed && source == Source::kIdle && queue.backlog() != 0 && !owes_idle) {
    state_.update_ready(port, now);  // It waits for a serial link.
  } else {
    const Package package = take_package(port, source);
    Message message = encode(package);
    sent.dark = damage.dark;
    if (!damage.spares_message()) sent.errors = damage.errors(message);
    if (Passage* kept = passage(sent.physical)) {
      *kept = {{message}, {sent.errors}, kLeastFibers + sent.extra_fibers, sent.dark};
    }
    message ^= sent.errors;
    sent.package = package;
    if (state_.probe != nullptr) state_.probe->transmitted(sent, now);
    state_.cables.send_message(sent.physical, now + LinkTiming::kToFiber, message, sent.errors,
                               sent.dark ? 0 : kLeastFibers + sent.extra_fibers, damage.lanes);
    if (is_channel) state_.update_ready(port, now);
  }

  if (is_channel && (damage.dark || !damage.spares_word())) repeat_words(port, now);
  if (source == Source::kMarker)
    repeat_words(port, now + state_.timing(port).hold + 1 + kWordsToTrust);

  // The message after a marker ends the recovery, and three flipped bits can change a valid bit.
  if (source == Source::kIdle) owes_idle = false;
  if (source == Source::kMarker || sent.errors.weight() >= 3) owes_idle = true;
  return end.every_clock || owes_idle ||
         (guarding && (!in_use(port) || bundles_[place.bundle].to_report != 0)) ||
         end.core.outgoing_selector.select(false, queue.backlog() != 0) != Source::kIdle;
}

/// On a serial link a package waits for the wire. The link's own messages do not, but take its
/// time.
Source Transmitters::pace(PortId port, Source source, Cycle now) {
  const std::optional<SerialConfig>& serial = state_.link(port).serial;
  if (!serial || source == Source::kIdle) return source;
  Sender& sender = senders_[port];
  if (source == Source::kResendQueue && !sender.serializer.is_free(now)) return Source::kIdle;
  sender.serializer.send(now, serial->message_clocks(sender.mode));
  return source;
}

Package Transmitters::take_package(PortId port, Source source) {
  ChannelCore& core = state_.ends[port].core;
  const std::uint16_t next = wrap_count(core.resend_queue.next());
  switch (source) {
    case Source::kReport:
      return bundles_[state_.map[port].bundle].report.pack();
    case Source::kMarker:
      return LinkMessage{LinkMessage::Kind::kMarker, 0, core.outgoing_selector.take_marker(), next}
          .pack();
    case Source::kResendQueue:
      return core.resend_queue.take_next();
    default:
      return LinkMessage{LinkMessage::Kind::kIdle, 0, 0, next}.pack();
  }
}

void Transmitters::replay(PortId port, const LinkMessage& request, Cycle now) {
  ChannelCore& core = state_.ends[port].core;
  const Outlet left = outlet(port);
  if (core.incoming_selector.down() || !core.outgoing_selector.request_replay(request)) return;
  state_.unacknowledged -= core.resend_queue.acknowledge(request.sequence);
  core.resend_queue.rewind();
  senders_[port].moved_at = now;
  senders_[port].left = left;
  senders_[port].mode = request.mode;
  spares_.place(port, request.rung.spare);
  restless_.add(port);
  restless_.add(spares_.swap(left.physical));
  state_.update_ready(port, now);
}

void Transmitters::give_up(PortId port, Cycle now) {
  LinkState::End& end = state_.ends[port];
  state_.unacknowledged -= end.core.resend_queue.size();
  end.core.resend_queue.clear();
  end.careful = true;
  restless_.add(port);
  state_.tell_gate(port, true, now);
}

void Transmitters::repeat_words(PortId port, Cycle until) {
  Sender& sender = senders_[port];
  sender.repeats_until = std::max(sender.repeats_until, until + 1);
  state_.ends[port].careful_words = true;
  state_.flow.reporter.want_word(port);
}

void Transmitters::doubt(PortId port) {
  senders_[port].in_doubt = true;
  senders_[port].unheard_vcs = low_mask(state_.flow.vcs);
  repeat_words(port, 0);
}

bool Transmitters::send_careful_word(PortId port, Cycle now) {
  Sender& sender = senders_[port];
  const Outlet beside = sender.moved_at == now ? sender.left : outlet(port);
  Faulty* faulty = fibers_[beside.physical].get();
  const Damage::Word damage =
      faulty == nullptr ? Damage::Word() : std::exchange(faulty->word_damage, {});
  const bool dark = faulty != nullptr && faulty->dark;

  const bool changed = state_.flow.reporter.has_changes(port);
  const LinkWord word = state_.take_word(port, now);
  std::uint64_t bits = word.pack();
  const std::uint64_t errors = damage.errors(bits);
  if (Passage* kept = passage(beside.physical)) {
    kept->sent.link_word = bits;
    kept->hit.link_word = errors;
  }
  bits ^= errors;
  if (state_.probe != nullptr) state_.probe->word_sent(port, word, errors != 0, now);
  state_.cables.send_word(beside.physical, now + LinkTiming::kToFiber, bits,
                          dark ? 0 : kLeastFibers + beside.extra_fibers);

  if (errors != 0) {
    sender.in_doubt |= LinkWord::unpack(bits).has_value();
    sender.repeats_until = std::max(sender.repeats_until, now + 1 + kWordsToTrust);
  }
  const bool news = std::exchange(sender.last_ack, word.ack) != word.ack || changed;
  if (sender.in_doubt && news) sender.unheard_vcs = low_mask(state_.flow.vcs);
  sender.unheard_vcs &= ~(1U << word.credit.vc);
  if (now < sender.repeats_until) sender.unheard_vcs = low_mask(state_.flow.vcs);

  LinkState::End& end = state_.ends[port];
  const bool repeat = end.every_clock || sender.unheard_vcs != 0;
  end.careful_words = repeat || sender.in_doubt || end.careful;
  return repeat || state_.flow.reporter.has_changes(port);
}

}  // namespace star
