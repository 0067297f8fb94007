#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "star/channel/links.h"
#include "star/fabric/port_map.h"

#include "platform/cosim/fiber_stimulus.h"
#include "platform/cosim/link_traffic.h"
#include "platform/cosim/link_wiring.h"

namespace star {

/// The platform's own Links, for both ends of one bundle, with traffic behind each end and faults
/// on the fibers between them. The RTL stands beside the near end.
class LinkModel : private LinkProbe {
 public:
  struct Step {
    Recovery recovery;
    unsigned channel;
    bool near;  ///< The near end took it.
  };

  LinkModel(const LinkConfig& link, unsigned vcs, Cycle length, RandomStream& random);

  /// A clock in which nothing has happened yet.
  LinkClock blank() const;

  LinkClock clock();

  /// What is at the near end's fibers in the clock that runs next, for each physical channel.
  /// Nothing before the first frames.
  std::optional<std::vector<LitFrame>> take_arrivals();

  std::vector<Step> steps() const;

 private:
  struct Receiver;

  PortId port(NodeId end, unsigned channel) const {
    return ports_.port({BundlePort::Kind::kNode, end, 0}, channel);
  }
  std::optional<unsigned> near_channel(PortId port) const;
  void carry_frames();

  void checked(PortId physical, const DecodedMessage& message, Cycle now) override;
  void credit_heard(PortId port, const CreditReport& credit, Cycle now) override;
  void word_sent(PortId port, const LinkWord& word, bool hit, Cycle now) override;
  void report_wanted(PortId port, Cycle now) override;
  void report_heard(PortId port, const LinkMessage& report, Cycle now) override;

  const LinkConfig link_;
  const Topology topology_ = make_pair_topology();
  const PortMap ports_{topology_, link_.channels()};
  const std::vector<LinkEnd> ends_ = ports_.link_ends(topology_.directions);
  FlowControl flow_;
  Links links_{link_, ends_, flow_, true};
  LinkTraffic traffic_;
  FiberStimulus fibers_;
  std::deque<std::vector<LitFrame>> in_flight_;  ///< Towards the near end.
  LinkClock record_;
  Cycle now_ = 0;
};

}  // namespace star
