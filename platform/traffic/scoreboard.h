#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <utility>

#include <tsl/robin_map.h>

#include "star/fabric/peers.h"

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
  explicit Scoreboard(const FabricConfig& fabric) : layout_(fabric.context) {
    if (SourceNumbers::wanted(fabric)) numbers_.emplace(fabric);
  }

  /// Makes the flow's next message, and counts it as sent.
  Package issue(NodeId source, NodeId destination, unsigned channel, unsigned vc, Cycle generated,
                Stamp::Part part = {});

  /// Gives the stamp of a message that is whole and new.
  std::optional<Stamp> check(const Package& package, NodeId node, unsigned channel);

  const MessageCounts& counts() const { return counts_; }

  /// The channels on which a message has yet to arrive.
  std::set<unsigned> awaited_channels() const;

  void pack(unsigned to, Parcel& parcel) override;
  void unpack(unsigned from, Parcel& parcel) override;

 private:
  struct Flow {
    std::uint32_t sent = 0;
    std::uint32_t expected = 0;
    std::uint32_t missing = 0;  ///< Of those before `expected`.
  };
  struct Hash {
    std::size_t operator()(std::uint64_t key) const { return mix_bits(key); }
  };

  std::uint32_t number_by_source(NodeId source, NodeId destination, unsigned channel,
                                 std::uint64_t key);
  void expect(const SourceNumbers::Notice& notice);
  bool cross_off(std::uint64_t key, Flow& flow, std::uint32_t low_bits);

  const ContextLayout layout_;
  tsl::robin_map<std::uint64_t, Flow, Hash> flows_{1024};
  std::set<std::pair<std::uint64_t, std::uint32_t>> missing_;
  MessageCounts counts_;
  std::optional<SourceNumbers> numbers_;
};

}  // namespace star
