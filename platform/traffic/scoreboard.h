#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include "star/fabric/peers.h"
#include "star/support/hints.h"

#include "platform/traffic/flow_table.h"
#include "platform/traffic/source_numbers.h"
#include "platform/traffic/stamp.h"

namespace star {

/// Each message sent is delivered or lost. A delivered one may be corrupted or reordered too.
struct MessageCounts {
  std::uint64_t sent = 0;
  std::uint64_t delivered = 0;
  std::uint64_t duplicated = 0;
  std::uint64_t reordered = 0;  ///< Arrived after a later one of its flow.
  std::uint64_t corrupted = 0;

  /// An idle message that was miscorrected twice may pass for a delivered one.
  std::uint64_t lost() const { return sent > delivered ? sent - delivered : 0; }

  MessageCounts& operator+=(const MessageCounts& more) {
    using C = MessageCounts;
    for (const auto count :
         {&C::sent, &C::delivered, &C::duplicated, &C::reordered, &C::corrupted}) {
      this->*count += more.*count;
    }
    return *this;
  }
};

/// Accounts for every synthetic message. It remembers only flows with messages on their way.
/// A flow between partitions is kept at its sink, which hears of each message before it arrives.
class Scoreboard : public Rider {
 public:
  explicit Scoreboard(const ContextLayout& layout = {}) : layout_(layout) {}

  /// The settings must outlive it.
  explicit Scoreboard(const FabricConfig& fabric)
      : layout_(fabric.context),
        flows_(fabric.topology.nodes, fabric.link.data_channels, fabric.endpoint_vcs()) {
    if (SourceNumbers::wanted(fabric)) numbers_.emplace(fabric);
  }

  /// Makes the flow's next message, and counts it as sent.
  Package issue(NodeId source, NodeId destination, unsigned channel, unsigned vc, Cycle generated,
                Stamp::Part part = {});

  /// Says whether a message is whole and new.
  bool check(const Package& package, NodeId node, unsigned channel);

  const MessageCounts& counts() const { return counts_; }

  /// The channels on which a message has yet to arrive.
  std::set<unsigned> awaited_channels() const { return flows_.awaited_channels(); }

  void pack(unsigned to, Parcel& parcel) override;
  void unpack(unsigned from, Parcel& parcel) override;

 private:
  using Flow = FlowTable::Flow;

  std::uint32_t number_in_flow(FlowTable::Key key) {
    return flows_.update(key, [](Flow& flow) { return flow.sent++; });
  }
  std::uint32_t number_by_source(FlowTable::Key key);
  void expect(const SourceNumbers::Notice& notice);
  void count_corrupted(const Package& package);
  bool cross_off(FlowTable::Key key, std::uint32_t low_bits);
  bool cross_off_by_source(FlowTable::Key key, std::uint32_t number);
  bool cross_off_out_of_turn(std::uint64_t key, Flow& flow, std::uint32_t low_bits);

  const ContextLayout layout_;
  FlowTable flows_;
  std::set<std::pair<std::uint64_t, std::uint32_t>> missing_;
  MessageCounts counts_;
  std::optional<SourceNumbers> numbers_;
};

inline Package Scoreboard::issue(NodeId source, NodeId destination, unsigned channel, unsigned vc,
                                 Cycle generated, Stamp::Part part) {
  ++counts_.sent;
  const FlowTable::Key key{source, destination, channel, vc};
  const std::uint32_t sequence = STAR_UNLIKELY(numbers_) && numbers_->covers(source, destination)
                                     ? number_by_source(key)
                                     : number_in_flow(key);
  return Stamp{source, sequence, generated, part}.seal(layout_, destination, channel, vc);
}

inline bool Scoreboard::check(const Package& package, NodeId node, unsigned channel) {
  const Stamp stamp = Stamp::read(layout_, package);
  if (STAR_UNLIKELY(!stamp.fits(layout_, package, node, channel))) {
    count_corrupted(package);
    return false;
  }
  const FlowTable::Key key{stamp.source, node, channel, layout_.vc.of(package.context)};
  const bool is_new = STAR_UNLIKELY(numbers_) && numbers_->covers(stamp.source, node)
                          ? cross_off_by_source(key, stamp.sequence)
                          : cross_off(key, stamp.sequence);
  ++(STAR_UNLIKELY(!is_new) ? counts_.duplicated : counts_.delivered);
  return is_new;
}

/// Says whether the message was still awaited.
inline bool Scoreboard::cross_off(FlowTable::Key key, std::uint32_t low_bits) {
  return flows_.update(key, [this, bits = key.bits(), low_bits](Flow& flow) {
    const bool in_turn = low_bits == field(flow.expected, 0, Stamp::kSequenceBits) &&
                         flow.sent - flow.expected - 1 < 1U << Stamp::kSequenceBits;
    if (STAR_UNLIKELY(!in_turn)) return cross_off_out_of_turn(bits, flow, low_bits);
    ++flow.expected;
    return true;
  });
}

}  // namespace star
