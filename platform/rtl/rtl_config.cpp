#include "platform/rtl/rtl_config.h"

#include <fnmatch.h>

#include <algorithm>

#include <fmt/core.h>

#include "platform/cosim/switch_pins.h"

namespace star {
namespace {

using Misfits = std::vector<std::string>;

std::string rebuild(const char* variable, unsigned value) {
  return fmt::format("build again after `cmake -B build -D{}={}`", variable, value);
}

/// The longest fiber for which `fits`, in whole clocks of flight.
template <typename Fits>
std::string longest_fiber(LinkConfig link, Fits&& fits) {
  for (Cycle flight = LinkTiming(link).flight; flight != 0; --flight) {
    link.length_metres = static_cast<double>(flight) / LinkTiming::kClocksPerMetre;
    if (fits(LinkTiming(link)))
      return fmt::format("set link.length to {} m or less, ", link.length_metres);
  }
  return "";
}

bool is_default(const ContextLayout& layout) {
  const auto fields = {&ContextLayout::destination, &ContextLayout::vc, &ContextLayout::valid,
                       &ContextLayout::first, &ContextLayout::last};
  return std::all_of(fields.begin(), fields.end(), [&](const auto field) {
    return (layout.*field).mask() == (kDefaultLayout.*field).mask();
  });
}

void check_common(const FabricConfig& fabric, unsigned needed_vcs, Misfits& misfits) {
  if (const unsigned vcs = fabric.router.vcs; vcs > kRtlVcs) {
    misfits.push_back(fmt::format(
        "the platform has {} VCs and the RTL {}: {}{}", vcs, kRtlVcs,
        needed_vcs > kRtlVcs ? "" : fmt::format("set router.vcs to {} or less, or ", kRtlVcs),
        rebuild("STARVP_RTL_VCS", vcs)));
  }
  if (!is_default(fabric.context)) {
    misfits.emplace_back("the RTL has the default context layout: leave `context` out");
  }
}

/// `timeout_i` covers every timeout that a platform file can give.
void check_router(const FabricConfig& fabric, const Router& router, Misfits& misfits) {
  if (const unsigned buffer = fabric.buffer(); buffer > SwitchPins::kMostCredits) {
    // The queue's memory also holds its head and the message in the crossbar.
    const unsigned depth = 1U << (32 - __builtin_clz(buffer + 1));
    const auto fits = [](const LinkTiming& timing) {
      return timing.credit_loop() <= SwitchPins::kMostCredits;
    };
    misfits.push_back(fmt::format(
        "router.buffer is {}{} and the RTL takes {} credits: set router.buffer to {} or less, {}or "
        "{}",
        buffer, fabric.router.buffer ? "" : " (the link's round trip)", SwitchPins::kMostCredits,
        SwitchPins::kMostCredits, fabric.router.buffer ? "" : longest_fiber(fabric.link, fits),
        rebuild("STARVP_RTL_BUFFER_DEPTH", depth)));
  }
  const auto refuse = [&](const char* what, std::uint64_t has, std::uint64_t built) {
    misfits.push_back(fmt::format("it has {} {} and the RTL {}: leave this router to the model",
                                  has, what, built));
  };
  if (router.ports != SwitchPins::kPorts) refuse("ports", router.ports, SwitchPins::kPorts);
  const std::size_t intervals = router.table.intervals().size();
  // The table is written after reset, an entry a clock, while the first message is on its way.
  const std::size_t room =
      std::min<Cycle>(SwitchPins::kIntervals, LinkTiming(fabric.link).to_receiver() -
                                                  (router.table.default_port() ? 1 : 0));
  if (intervals > room) refuse("routing intervals", intervals, room);
}

/// The widths of `flight_i` and of the timeouts cover every length that a link can have.
void check_link(const FabricConfig& fabric, Misfits& misfits) {
  static_assert(kMaxFiberMetres * LinkTiming::kClocksPerMetre < 1U << kFlightBits);
  const auto fits = [](const LinkTiming& timing) {
    return timing.resend_depth() <= kRtlResendDepth;
  };
  if (const LinkTiming timing(fabric.link); !fits(timing)) {
    misfits.push_back(fmt::format("the link needs resend queues of {} and the RTL has {}: {}or {}",
                                  timing.resend_depth(), kRtlResendDepth,
                                  longest_fiber(fabric.link, fits),
                                  rebuild("STARVP_RTL_RESEND_DEPTH", timing.resend_depth())));
  }
}

}  // namespace

std::vector<RtlPlace> match_places(const Topology& topology, const std::string& glob) {
  const auto matches = [&](const std::string& name) {
    return fnmatch(glob.c_str(), name.c_str(), FNM_EXTMATCH | FNM_CASEFOLD) == 0;
  };
  std::vector<RtlPlace> places;
  for (unsigned router = 0; router < topology.routers.size(); ++router) {
    const std::string name = BundlePort{BundlePort::Kind::kRouter, router}.name();
    if (matches(name)) places.push_back({name, router, {}});
  }
  // The two directions of a link are listed side by side.
  for (std::size_t i = 0; i < topology.directions.size(); i += 2) {
    const Direction& link = topology.directions[i];
    if (matches(link.name()) || matches(topology.directions[i + 1].name())) {
      places.push_back({link.name(), std::nullopt, link});
    }
  }
  return places;
}

std::vector<std::string> find_misfits(const FabricConfig& fabric, unsigned needed_vcs,
                                      const RtlPlace& place) {
  Misfits misfits;
  check_common(fabric, needed_vcs, misfits);
  if (place.router) {
    check_router(fabric, fabric.topology.routers.at(*place.router), misfits);
  } else {
    check_link(fabric, misfits);
  }
  return misfits;
}

}  // namespace star
