#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "star/channel/link_config.h"
#include "star/channel/link_word.h"
#include "star/message/package.h"
#include "star/support/hints.h"
#include "star/support/work_list.h"

namespace star {

/// The receiving half of flow control, for many ports: counts the credits that each VC buffer
/// gives back, and picks the VC that each link word reports.
class CreditReporter {
 public:
  CreditReporter(std::size_t ports, unsigned vcs)
      : vcs_(vcs), ports_(ports), counts_(ports * vcs), with_news_(ports) {}

  /// A message has arrived: its credit goes back now, or is held. The link word that acknowledges
  /// the message brings the news.
  void arrive(PortId port, unsigned vc, bool returned) {
    Counts& counts = counts_[port * vcs_ + vc];
    counts.held += static_cast<unsigned>(!returned);
    counts.returned += static_cast<unsigned>(returned);
    ports_[port].changed |= static_cast<unsigned>(returned) << vc;
  }

  unsigned held(PortId port, unsigned vc) const { return counts_[port * vcs_ + vc].held; }

  /// Gives back held credits: at least one.
  void release(PortId port, unsigned vc, unsigned count) {
    Counts& counts = counts_[port * vcs_ + vc];
    counts.held -= count;
    counts.returned += count;
    ports_[port].changed |= 1U << vc;
    with_news_.add(port);
  }

  bool has_changes(PortId port) const { return ports_[port].changed != 0; }

  /// The report that the link word takes in clock `now`, from the state before it. VCs whose count
  /// has changed take turns; with none, the clock picks one, so that a lost report is repeated.
  CreditReport next_report(PortId port, Cycle now) const {
    const Port state = ports_[port];
    const std::uint32_t twice = state.changed | std::uint32_t{state.changed} << kMaxVcs;
    const unsigned vc = STAR_UNLIKELY(state.changed == 0)
                            ? now % vcs_
                            : (state.next_vc + __builtin_ctz(twice >> state.next_vc)) % kMaxVcs;
    const Counts& counts = counts_[port * vcs_ + vc];
    return {wrap_count(counts.returned), static_cast<std::uint8_t>(vc), counts.held == 0};
  }

  CreditReport take_report(PortId port, Cycle now) {
    const CreditReport report = next_report(port, now);
    if (Port& state = ports_[port]; !STAR_UNLIKELY(state.changed == 0)) {
      state.changed &= ~(1U << report.vc);
      state.next_vc = report.vc + 1;
    }
    return report;
  }

  /// In place of arrive() and release(), for buffers that are counted elsewhere.
  void relay(PortId port, const CreditReport& report) {
    Counts& counts = counts_[port * vcs_ + report.vc];
    const bool changed = counts.returned != report.count;
    counts = {report.count, static_cast<std::uint16_t>(!report.empty)};
    ports_[port].changed |= static_cast<unsigned>(changed) << report.vc;
    with_news_.add(port, changed);
  }

  /// The ports whose next link word must be sent. The links add to it and work it off.
  WorkList& with_news() { return with_news_; }

 private:
  struct Port {
    std::uint16_t changed = 0;  ///< A bit for each VC.
    std::uint16_t next_vc = 0;
  };
  struct Counts {
    std::uint16_t returned = 0;
    std::uint16_t held = 0;
  };

  std::size_t vcs_;
  std::vector<Port> ports_;
  std::vector<Counts> counts_;
  WorkList with_news_;
};

}  // namespace star
