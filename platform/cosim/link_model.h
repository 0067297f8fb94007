#pragma once

#include <optional>
#include <vector>

#include "star/channel/links.h"
#include "star/fabric/port_map.h"

#include "platform/cosim/fiber_stimulus.h"
#include "platform/cosim/link_forger.h"
#include "platform/cosim/link_goals.h"
#include "platform/cosim/link_traffic.h"
#include "platform/cosim/link_wiring.h"

namespace star {

/// The platform's own Links, for both ends of one bundle, with traffic behind each end and faults
/// on the fibers between them. The RTL stands beside the near end.
class LinkModel : private LinkProbe {
 public:
  LinkModel(const LinkEpisode& episode, LinkGoals& goals, RandomStream& random);

  /// A clock in which nothing has happened yet.
  const LinkClock& blank() const { return blank_; }

  /// Runs clock now(), and puts in `record` what happens at the near end.
  void clock(LinkClock& record);
  Cycle now() const { return now_; }

  /// What is at the near end's fibers in clock now(). Null before the first frames.
  const LitFrame* arrival(unsigned physical) const;

  const ChannelCore& core(unsigned channel) const { return *targets_[channel].core; }

 private:
  struct Receiver;

  std::optional<unsigned> near_channel(PortId port) const;
  bool only_reports(PortId physical) const;
  void carry_frames();
  void note_steps();

  void checked(PortId physical, const DecodedMessage& message, Cycle now) override;
  void released(PortId port, const Package& package, bool accepted, Cycle now) override;
  void credit_heard(PortId port, const CreditReport& credit, Cycle now) override;
  void word_sent(PortId port, const LinkWord& word, bool hit, Cycle now) override;
  void report_wanted(PortId port, Cycle now) override;
  void report_heard(PortId port, const LinkMessage& report, Cycle now) override;

  const LinkEpisode episode_;
  const LinkConfig& link_ = episode_.link;
  const Cycle flight_ = LinkTiming(link_).flight;
  const Topology topology_ = make_pair_topology();
  const PortMap ports_{topology_, link_.channels()};
  const std::vector<LinkEnd> ends_ = ports_.link_ends(topology_.directions);
  FlowControl flow_{ports_.size(), LinkPins::kVcs, episode_.credits};
  Links links_{link_, ends_, flow_, true};
  std::vector<LinkForger::Target> targets_;
  LinkGoals& goals_;
  LinkTraffic traffic_;
  FiberStimulus fibers_;
  LinkForger forger_;
  const LinkClock blank_;
  std::vector<LitFrame> frames_;  ///< Of this clock, from each physical channel's end.
  Ring<LitFrame> in_flight_;      ///< Towards the near end: all physical channels, clock by clock.
  LinkClock* record_ = nullptr;
  std::size_t steps_noted_ = 0;
  Cycle now_ = 0;
};

}  // namespace star
