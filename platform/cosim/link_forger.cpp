#include "platform/cosim/link_forger.h"

#include "platform/cosim/random_package.h"

namespace star {
namespace {

using Kind = LinkMessage::Kind;
using Plot = LinkEpisode::Plot;

std::optional<LinkMessage> own_message_in(const Package& package) {
  return field(package.context.bits, kValidBit, 1) == 0 ? LinkMessage::unpack(package)
                                                        : std::nullopt;
}

}  // namespace

LinkForger::LinkForger(const LinkEpisode& episode, const std::vector<Target>& targets,
                       RandomStream& random)
    : episode_(episode),
      timing_(episode.link),
      targets_(targets),
      random_(random),
      report_rate_(episode.plot == Plot::kForgeries ? 0.01 * pick(random, {0, 1, 10}) : 0),
      relapses_(episode.link.physical_channels(), kNever) {}

void LinkForger::start_clock(Cycle now) {
  now_ = now;
  if (now == episode_.forged_from) rate_ = now == 0 ? 0.01 * pick(random_, {1, 3, 20}) : 0.5;
  report_.reset();
  if (report_rate_ != 0 && random_.chance(report_rate_)) report_ = any_report();
}

/// It keeps the channel where it is: only one may ever be sent to a spare.
LinkMessage LinkForger::any_report() {
  const unsigned channel = random_.below(targets_.size());
  const double downs = 0.0003 * static_cast<double>(targets_.size()) / report_rate_;
  const ChannelCore& core = *targets_[channel].core;
  const ResendQueue& queue = core.resend_queue;
  const unsigned near_limit =
      pick(random_, {queue.oldest(), queue.next()}) + random_.below(timing_.credit_loop()) - 2;
  const unsigned stranger = random_.below(8) == 0 ? 1U << (5 + random_.below(3)) : 0;
  return {random_.chance(downs) ? Kind::kDown : Kind::kSourceError,
          static_cast<std::uint8_t>(channel | stranger),
          static_cast<std::uint8_t>(random_.below(pick(random_, {3, 256}))),
          wrap_count(random_.chance(0.9) ? near_limit : random_.bits()),
          {static_cast<std::uint8_t>(random_.below(episode_.link.most_extra_fibers() + 1)),
           core.outgoing_selector.rung().spare}};
}

void LinkForger::forge_outbound(FiberFrame& frame) {
  if (rate_ == 0 || !random_.chance(rate_ / 4)) return;
  if (random_.chance(0.5)) return forge_word(frame.link_word);
  forge_context(frame.message);
}

void LinkForger::forge_inbound(unsigned physical, LitFrame& lit) {
  FiberFrame& frame = lit.frame;
  const bool control = episode_.link.is_control(physical);
  if (episode_.plot == Plot::kLateMarkers || episode_.plot == Plot::kLostMarkers) {
    delay_marker(physical, frame.message);
  }
  if (episode_.plot == Plot::kLostMarkers && random_.below(timing_.replay_timeout()) == 0) {
    lit.fibers = 0;
  }
  if (episode_.plot == Plot::kRelapses) relapse(physical, lit);
  if (episode_.plot == Plot::kLoneErrors && physical < targets_.size() &&
      targets_[physical].core->incoming_selector.state() == IncomingSelector::State::kAccepting &&
      (now_ + physical) % (timing_.to_receiver() + 1) == 0) {
    spoil(frame.message);
  }
  if (!control && now_ >= episode_.silent_from) {
    frame.link_word ^= std::uint64_t{1} << random_.below(kLinkWordBits);
  }
  // All that bring a report in one clock must bring the same.
  if (report_ && control) frame.message = encode(report_->pack());
  if (rate_ == 0 || !random_.chance(rate_)) return;
  switch (random_.below(3)) {
    case 0:
      return forge_word(frame.link_word);
    case 1:
      return forge_context(frame.message);
    default:
      return forge_own_message(physical, frame.message);
  }
}

void LinkForger::forge_word(std::uint64_t& bits) {
  LinkWord word = LinkWord::unpack(bits).value_or(LinkWord{});
  const unsigned loop = timing_.credit_loop();
  word.ack =
      wrap_count(word.ack + random_.below(pick(random_, {loop, 2 * loop, 1U << kCountBits})) - 2);
  word.credit.vc ^= random_.below(pick(random_, {1, 4, kMaxVcs}));
  word.credit.empty = random_.chance(0.7);
  bits = word.pack();
}

void LinkForger::forge_context(Message& message) {
  Package package = decode(message).package;
  // A package that looks like one of the link's own could become a report that only one brings.
  const bool mimics = package.context.bits != 0 && LinkMessage::unpack(package);
  package.context.bits ^=
      1U << (random_.chance(0.5) && !mimics ? kValidBit : kVcLsb + random_.below(kVcBits));
  message = encode(package);
}

void LinkForger::forge_own_message(unsigned physical, Message& message) {
  Package package = decode(message).package;
  const std::optional<LinkMessage> own = own_message_in(package);
  if (!own) return;
  std::uint64_t& fields = package.payload.low;
  if (own->is_report()) {
    // One fiber more than there can be means the most.
    fields |= field(fields, kRungLsb + 1, 1) << kRungLsb;
  } else {
    // A whole bundle takes no report from a data channel; a lone group would pass it on.
    const bool may_report = episode_.link.data_channels > 1 && !episode_.link.is_control(physical);
    fields ^= std::uint64_t{1} << pick(random_, {random_.below(4), random_.below(64), kKindLsb});
    if (!may_report) fields &= ~(std::uint64_t{2} << kKindLsb);
  }
  package.payload.high = ~fields;
  if (random_.chance(0.3)) package.payload.high ^= std::uint64_t{1} << random_.below(64);
  package.extension = random_.below(1U << kExtensionBits);
  package.context.bits = random_.bits() & ~(1U << kValidBit);
  message = encode(package);
}

void LinkForger::spoil(Message& message) {
  const unsigned word = random_.below(kWordsPerMessage);
  message.words[word] ^= 3U << random_.below(31);
}

/// The error must spare the marker, and drop all that is behind it in the hold.
void LinkForger::relapse(unsigned physical, LitFrame& lit) {
  if (now_ == relapses_[physical]) {
    spoil(lit.frame.message);
    if (random_.chance(0.3)) lit.fibers = 0;
  } else if (listener(physical) != nullptr && random_.chance(0.9)) {
    const std::optional<LinkMessage> own = own_message_in(decode(lit.frame.message).package);
    if (own && own->kind == Kind::kMarker) relapses_[physical] = now_ + timing_.hold + 1;
  }
}

/// The channel that waits for a marker on this physical channel, if any.
const LinkForger::Target* LinkForger::listener(unsigned physical) const {
  for (unsigned channel = 0; channel < targets_.size(); ++channel) {
    const IncomingSelector& selector = targets_[channel].core->incoming_selector;
    const unsigned listens_to = selector.rung().spare ? episode_.link.spare_of(channel) : channel;
    if (listens_to == physical && selector.er()) return &targets_[channel];
  }
  return nullptr;
}

void LinkForger::delay_marker(unsigned physical, Message& message) {
  const Target* target = listener(physical);
  if (target == nullptr) return;
  LinkMessage marker = target->core->incoming_selector.report(0);
  marker.kind = Kind::kMarker;
  marker.sequence = wrap_count(marker.sequence + random_.below(2));  // Shows whether it was taken.
  const Cycle age = now_ + timing_.to_receiver() - target->stepped;  // As it leaves the hold.
  const bool aimed = age + 1 >= timing_.replay_timeout() && age <= timing_.replay_timeout() + 1;
  const bool spoils_all = episode_.plot == Plot::kLostMarkers;
  if (spoils_all || !aimed || random_.chance(0.7)) {
    const std::optional<LinkMessage> own = own_message_in(decode(message).package);
    if (!own || own->kind != Kind::kMarker || (!spoils_all && random_.chance(0.2))) return;
    marker.attempt ^= 1U << random_.below(8);
  }
  message = encode(marker.pack());
}

}  // namespace star
