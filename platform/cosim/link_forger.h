#pragma once

#include <optional>
#include <vector>

#include "star/channel/channel_core.h"

#include "platform/cosim/fiber_stimulus.h"
#include "platform/cosim/link_episode.h"

namespace star {

/// Changes frames so that they still pass their checks: contexts, link words, and the link's own
/// messages. It looks at the near end's model, to aim these and errors at the limits checked there.
class LinkForger {
 public:
  /// For each of the near end's channels.
  struct Target {
    const ChannelCore* core;
    Cycle stepped = 0;  ///< The clock of its latest step.
  };

  LinkForger(const LinkEpisode& episode, const std::vector<Target>& targets, RandomStream& random);

  /// Once the model has sent the frames of clock `now`.
  void start_clock(Cycle now);

  void forge_inbound(unsigned physical, LitFrame& lit);
  void forge_outbound(FiberFrame& frame);

 private:
  LinkMessage any_report();
  void forge_word(std::uint64_t& bits);
  void forge_context(Message& message);
  void forge_own_message(unsigned physical, Message& message);
  void delay_marker(unsigned physical, Message& message);
  void spoil(Message& message);
  void relapse(unsigned physical, LitFrame& lit);
  const Target* listener(unsigned physical) const;

  const LinkEpisode& episode_;
  const LinkTiming timing_;
  const std::vector<Target>& targets_;
  RandomStream& random_;
  double rate_ = 0;           ///< For each frame,
  const double report_rate_;  ///< and for each clock.
  std::optional<LinkMessage> report_;
  std::vector<Cycle> relapses_;  ///< For each physical channel: the clock of the next.
  Cycle now_ = 0;
};

}  // namespace star
