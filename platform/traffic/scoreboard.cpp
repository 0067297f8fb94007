#include "platform/traffic/scoreboard.h"

#include "star/channel/link_message.h"
#include "star/support/hints.h"

namespace star {

std::uint32_t Scoreboard::number_by_source(FlowTable::Key key) {
  const std::uint32_t number =
      field(numbers_->next(key.source, key.channel), 0, Stamp::kSequenceBits);
  const SourceNumbers::Notice notice{key, SourceNumbers::name(key.source, key.channel, number)};
  if (numbers_->is_here(key.destination)) {
    expect(notice);
  } else {
    numbers_->tell(key.destination, notice);
  }
  return number;
}

void Scoreboard::expect(const SourceNumbers::Notice& notice) {
  numbers_->remember(notice.name, number_in_flow(notice.flow));
}

void Scoreboard::pack(unsigned to, Parcel& parcel) {
  std::vector<SourceNumbers::Notice>& notices = numbers_.value().notices_to(to);
  parcel.put(notices);
  notices.clear();
}

void Scoreboard::unpack(unsigned /*from*/, Parcel& parcel) {
  for (const auto& notice : parcel.take<std::vector<SourceNumbers::Notice>>()) expect(notice);
}

void Scoreboard::count_corrupted(const Package& package) {
  // One of the link's own messages that an error has made valid was never sent.
  if (!LinkMessage::unpack(package)) ++counts_.delivered;
  ++counts_.corrupted;
}

bool Scoreboard::cross_off_by_source(FlowTable::Key key, std::uint32_t number) {
  const auto sequence = numbers_->recall(SourceNumbers::name(key.source, key.channel, number));
  return sequence && cross_off(key, *sequence);
}

bool Scoreboard::cross_off_out_of_turn(std::uint64_t key, Flow& flow, std::uint32_t low_bits) {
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
