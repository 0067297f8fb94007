#include "star/channel/receivers.h"

namespace star {

Receivers::Receivers(LinkState& state, Transmitters& transmitters, Ladder& ladder)
    : state_(state), transmitters_(transmitters), ladder_(ladder) {}

void Receivers::check_words(Cycle now) {
  state_.cables.take_words(now, [&](const PortSlot& arrival) {
    const std::optional<LinkWord> word = LinkWord::unpack(arrival.slot.link_word);
    const bool lit = arrival.slot.fibers != 0;
    state_.errors.link_words_lost += static_cast<std::uint64_t>(lit && !word);
    const PortId port = ladder_.user_of(arrival.port);
    if (state_.map.is_spare(port)) return;
    IncomingSelector& selector = state_.ends[port].core.incoming_selector;
    if (!lit || !word) return selector.lose_word(now);
    if (!selector.trusts_word(now)) return;
    Heard& heard = heard_.emplace_back();
    heard.word.ack = word->ack;
    heard.word.credit = {word->credit.count, word->credit.vc,
                         word->credit.empty && all_arrived(port, *word)};
    heard.port = port;
  });
}

/// Whether the word acknowledges every package of the VC that it reports on.
bool Receivers::all_arrived(PortId port, const LinkWord& word) const {
  const std::size_t vcs = state_.flow.vcs;
  if (word.credit.vc >= vcs) return false;
  const std::uint32_t end = state_.ends[port].core.resend_queue.end();
  const std::uint32_t logged_since = end - 1 - state_.last_sent[port * vcs + word.credit.vc];
  return logged_since >= wrap_count(end - word.ack);
}

/// The hold releases before the decoder rejects: what leaves in this clock is already past it.
const std::vector<Receivers::Transfer>& Receivers::take_arrivals(Cycle now) {
  accepted_.clear();
  held_.drain(now, [&](const Held& held) { release(held, now); });
  state_.cables.take_messages(now, [&](const PortSlot& arrival) { check(arrival, now); });
  for (const auto& [word, port] : heard_) {
    if (state_.probe != nullptr) state_.probe->credit_heard(port, word.credit, now);
    state_.hear(port, word, now);
  }
  heard_.clear();
  return accepted_;
}

void Receivers::check(const PortSlot& arrival, Cycle now) {
  const auto& [physical, slot] = arrival;
  EdcPipe& pipe = state_.edc_pipes[physical];
  if (slot.fibers == 0) {
    pipe.lose_signal(now);
    return ladder_.notice(physical, now);
  }
  const DecodedMessage decoded =
      state_.link(physical).serial ? pipe.check_crc(slot, now) : pipe.check(slot.message, now);
  if (state_.probe != nullptr && (slot.errors.any() || state_.map[physical].cut)) {
    state_.probe->checked(physical, decoded, now);
  }
  if (decoded.status == secded::Status::kUncorrectable) {
    ++state_.errors.uncorrectable;
    return ladder_.notice(physical, now);
  }
  const bool spoiled = spoils_a_word(slot.errors);
  if (spoiled) {
    ++state_.errors.undetected;
  } else if (decoded.status == secded::Status::kCorrected) {
    ++state_.errors.corrected;
  }
  Held& held = held_.push(state_.ends[physical].kind, now + 1 + state_.timing(physical).hold);
  held.package = decoded.package;
  held.physical = physical;
  held.spoiled = spoiled;
}

void Receivers::release(const Held& held, Cycle now) {
  const auto& [package, physical, spoiled] = held;
  const PortId port = ladder_.user_of(physical);
  const bool is_channel = !state_.map.is_spare(port);
  if (!survived(held, now)) {
    if (is_channel && state_.probe != nullptr) state_.probe->released(port, package, false, now);
    return;
  }
  if (spoiled && is_channel && state_.ends[port].core.incoming_selector.listening()) {
    ++state_.errors.escaped;
    transmitters_.doubt(port);
  }
  if (state_.flow.layout.valid.set_in(package.context)) {
    if (is_channel && admit(port, package, now)) accepted_.push_back({package, port});
    return;
  }
  const std::optional<LinkMessage> message = LinkMessage::unpack(package);
  if (is_channel) follow(port, message, now);
  if (message && message->is_report()) obey(physical, *message, now);
}

/// For a message that is no package.
void Receivers::follow(PortId port, const std::optional<LinkMessage>& message, Cycle now) {
  IncomingSelector& selector = state_.ends[port].core.incoming_selector;
  const std::uint16_t expected = selector.expected();
  const bool listening = ladder_.resume(port, now);
  if (!message) return state_.note_change(port, now);
  if (message->kind == LinkMessage::Kind::kIdle && listening) selector.align(message->sequence);
  if (message->kind == LinkMessage::Kind::kMarker) selector.see_marker(*message, now);
  if (selector.expected() != expected) transmitters_.doubt(port);
  state_.note_change(port, now);
}

/// Reports are obeyed whatever the state of the channel that brought them: else errors in both
/// directions at once would leave each end waiting for the other. No data channel can bring one.
void Receivers::obey(PortId physical, const LinkMessage& report, Cycle now) {
  if (!state_.map.is_control(physical) || report.channel >= state_.link(physical).channels())
    return;
  const PortId port = state_.map.member(state_.map[physical].bundle, report.channel);
  if (state_.probe != nullptr) state_.probe->report_heard(port, report, now);
  if (report.kind == LinkMessage::Kind::kDown) return ladder_.follow_down(port, now);
  transmitters_.replay(port, report, now);
}

}  // namespace star
