#include "platform/traffic/scoreboard.h"

#include "star/channel/link_message.h"
#include "star/support/hints.h"

namespace star {
namespace {

constexpr unsigned kChannelKeyLsb = 40;

std::uint64_t flow_key(NodeId source, NodeId destination, unsigned channel, unsigned vc) {
  return std::uint64_t{channel} << kChannelKeyLsb | std::uint64_t{vc} << 32 | source << 16 |
         destination;
}

}  // namespace

Package Scoreboard::issue(NodeId source, NodeId destination, unsigned channel, unsigned vc,
                          Cycle generated, Stamp::Part part) {
  ++counts_.sent;
  const std::uint64_t key = flow_key(source, destination, channel, vc);
  const std::uint32_t sequence = STAR_UNLIKELY(numbers_) && numbers_->covers(source, destination)
                                     ? number_by_source(source, destination, channel, key)
                                     : flows_[key].sent++;
  return Stamp{source, sequence, generated, part}.seal(layout_, destination, channel, vc);
}

std::uint32_t Scoreboard::number_by_source(NodeId source, NodeId destination, unsigned channel,
                                           std::uint64_t key) {
  const std::uint32_t number = field(numbers_->next(source, channel), 0, Stamp::kSequenceBits);
  const SourceNumbers::Notice notice{key, SourceNumbers::name(source, channel, number)};
  if (numbers_->is_here(destination)) {
    expect(notice);
  } else {
    numbers_->tell(destination, notice);
  }
  return number;
}

void Scoreboard::expect(const SourceNumbers::Notice& notice) {
  numbers_->remember(notice.name, flows_[notice.flow].sent++);
}

void Scoreboard::pack(unsigned to, Parcel& parcel) {
  std::vector<SourceNumbers::Notice>& notices = numbers_.value().notices_to(to);
  parcel.put(notices);
  notices.clear();
}

void Scoreboard::unpack(unsigned /*from*/, Parcel& parcel) {
  for (const auto& notice : parcel.take<std::vector<SourceNumbers::Notice>>()) expect(notice);
}

std::optional<Stamp> Scoreboard::check(const Package& package, NodeId node, unsigned channel) {
  const std::optional<Stamp> stamp = Stamp::open(layout_, package, node, channel);
  if (!stamp) {
    // One of the link's own messages that an error has made valid was never sent.
    if (!LinkMessage::unpack(package)) ++counts_.delivered;
    ++counts_.corrupted;
    return std::nullopt;
  }
  const std::uint64_t key = flow_key(stamp->source, node, channel, layout_.vc.of(package.context));
  const std::optional<std::uint32_t> sequence =
      STAR_UNLIKELY(numbers_) && numbers_->covers(stamp->source, node)
          ? numbers_->recall(SourceNumbers::name(stamp->source, channel, stamp->sequence))
          : stamp->sequence;
  const auto found = flows_.find(key);
  if (found == flows_.end() || !sequence || !cross_off(key, found.value(), *sequence)) {
    ++counts_.duplicated;
    return std::nullopt;
  }
  ++counts_.delivered;
  if (found->second.expected == found->second.sent && found->second.missing == 0) {
    flows_.erase(found);
  }
  return stamp;
}

std::set<unsigned> Scoreboard::awaited_channels() const {
  std::set<unsigned> channels;
  for (const auto& [key, flow] : flows_) channels.insert(key >> kChannelKeyLsb);
  return channels;
}

/// Says whether the message was still awaited.
bool Scoreboard::cross_off(std::uint64_t key, Flow& flow, std::uint32_t low_bits) {
  // The latest that was sent with these.
  const std::uint32_t sequence =
      flow.sent - 1 - field(flow.sent - 1 - low_bits, 0, Stamp::kSequenceBits);
  if (sequence - flow.expected < flow.sent - flow.expected) {
    for (; flow.expected != sequence; ++flow.missing) missing_.emplace(key, flow.expected++);
    ++flow.expected;
    return true;
  }
  if (missing_.erase({key, sequence}) == 0) return false;
  --flow.missing;
  ++counts_.reordered;
  return true;
}

}  // namespace star
