#pragma once

#include <optional>
#include <vector>

#include "star/channel/incoming_selector.h"

#include "platform/cosim/fiber_stimulus.h"
#include "platform/cosim/link_pins.h"

// How the pins of one end of a link line up with the model's clocks. The RTL sends in the clock
// after the model's grant, and its fibers show that in the next. So `now` is the model's clock of
// the same number as the RTL's, `previous` the one before, and `earlier` the one before that.

namespace star {

/// What happens at one end of a link in one clock of the model.
struct LinkClock {
  struct Channel {
    bool ready = true;
    bool down = false;
    std::optional<Package> granted;
    std::optional<Package> accepted;
    std::optional<CreditReport> heard;  ///< Its `empty` stands for `tx_credit_settled_o`.
    CreditReport reported;
    bool wants_report = false;
    // As the clock ends:
    IncomingSelector selector;
    bool dest_er = false;
  };
  struct Physical {
    LitFrame sent;
    secded::Status status = secded::Status::kClean;
  };

  std::vector<Channel> channels;
  std::vector<Physical> physicals;
  std::optional<LinkMessage> heard;
};

/// As star_pkg::link_message_t.
std::uint64_t bits_of(const LinkMessage& message);
LinkMessage link_message_of(std::uint64_t bits);

/// All but `at_node_i`.
void drive_settings(LinkPins& pins, const LinkConfig& link);

/// With no grant, `tx_package_i` keeps its value.
void drive_channel(LinkPins& pins, unsigned lane, const std::optional<Package>& previous_grant,
                   const CreditReport& previous_report);

void drive_physical(LinkPins& pins, unsigned lane, const omb::Wires& wires, unsigned light);

void expect_channel(LinkPins& pins, unsigned lane, const LinkClock::Channel& now,
                    const LinkClock::Channel& previous, const LinkClock::Channel& earlier);

/// `trained` is of what was on the lane's `fibers_i` in the previous clock.
void expect_physical(LinkPins& pins, unsigned lane, const LinkClock::Physical& previous,
                     const LinkClock::Physical& earlier, unsigned trained);

}  // namespace star
