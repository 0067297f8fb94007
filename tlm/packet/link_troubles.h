#pragma once

#include <cstdint>
#include <functional>
#include <queue>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "star/fabric/fabric_base.h"
#include "star/fabric/fiber_plan.h"
#include "star/packet/channel_history.h"

namespace star {

/// The bit errors and faults of a fabric's links, and the ladder's steps. They are those of the
/// cycle level, from the same fibers, decoder and selectors.
///
/// Idle messages are hit like any others, so none of this depends on the traffic. It is worked out
/// as far ahead as it is asked for. Its clocks are those in which messages enter the fibers.
class LinkTroubles {
 public:
  /// A channel of a direction, by its place in Topology::directions, takes nothing from a clock on.
  using Down = std::function<void(std::uint32_t direction, unsigned channel, Cycle from)>;

  /// The settings must outlive it.
  LinkTroubles(const FabricConfig& config, Down on_down);

  /// Works out all before `now`. What is earlier will not be asked for.
  void catch_up(Cycle now) {
    present_ = now;
    run_until(now);
  }

  /// What becomes of messages that would take a channel for `span`, which is moved and stretched.
  /// Gives null if nothing has ever disturbed that channel.
  const ChannelHistory* cross(std::uint32_t direction, unsigned channel, Crossing& span);

  bool is_down(std::uint32_t direction, unsigned channel, Cycle now) const;

  /// Nothing new goes wrong, and the recoveries under way finish.
  void settle(Cycle now);

  const ErrorCounts& errors() const { return errors_; }
  std::vector<NamedRecovery> recoveries() const;

 private:
  /// A channel of a direction: a physical one for a fiber, and else the one that it carries.
  using Key = std::uint32_t;
  static constexpr unsigned kChannelBits = 5;
  static Key key_of(std::uint32_t direction, unsigned channel) {
    return direction << kChannelBits | channel;
  }
  static std::uint32_t direction_of(Key key) { return key >> kChannelBits; }
  static unsigned channel_of(Key key) { return field(key, 0, kChannelBits); }

  struct Event {
    /// In their order within a clock.
    enum class Kind : std::uint8_t { kReplay, kFiber, kLoss, kMarker, kResume, kTimeout };

    Cycle at;
    Key key;
    Kind kind;
    std::uint8_t attempt;  ///< Of the step that it belongs to.

    bool operator>(const Event& other) const {
      return std::tie(at, kind, key) > std::tie(other.at, other.kind, other.key);
    }
  };
  struct Physical {
    Fiber fiber;
    const LinkConfig* link;
    Cycle armed;
    Cycle trusted_from = 0;
    bool dark = false;
    LaneHealth lanes{};
  };

  void run_until(Cycle limit) {
    while (!events_.empty() && events_.top().at < limit) step();
  }
  void step();
  void strike(Key key, Cycle now);
  void check(Key key, Physical& physical, const Message& errors, Cycle now);
  void climb(Key key, Recovery::Cause cause, Cycle now);
  void follow_step(const Event& event);
  void go_down(Key key, Cycle from);
  void visit_at(Key key, Cycle at);
  void count_resends(Key key, ChannelHistory& own, const Crossing& span);
  bool can_report(Key key) const;
  bool is_dark(Key key) const;

  /// The channel whose receiver listens to a physical one, if any.
  std::optional<Key> listener(Key key, const LinkConfig& link) const;
  Key spare_of(Key key) const;
  const LinkConfig& link_of(Key key) const;
  const ChannelHistory* find(Key key) const;
  ChannelHistory& history(Key key);

  const FabricConfig& config_;
  const FiberPlan plan_;
  const std::vector<LinkConfig> kinds_;
  const Down on_down_;
  std::priority_queue<Event, std::vector<Event>, std::greater<>> events_;
  std::unordered_map<Key, Physical> fibers_;           ///< From their first errors on.
  std::unordered_map<Key, ChannelHistory> histories_;  ///< From the first that is not corrected.
  std::unordered_map<Key, Key> spare_owners_;
  std::vector<bool> disturbed_;  ///< By direction: whether any channel has a history.
  std::vector<std::pair<Key, Recovery>> recoveries_;
  ErrorCounts errors_;
  std::size_t recovering_ = 0;
  Cycle present_ = 0;
  bool calm_ = false;
};

}  // namespace star
