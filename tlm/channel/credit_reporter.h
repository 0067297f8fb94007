#pragma once

#include <cstddef>
#include <cstdint>

#include "star/channel/link_config.h"
#include "star/channel/link_word.h"
#include "star/message/package.h"
#include "star/support/hints.h"
#include "star/support/id_list.h"

namespace star {

/// The receiving half of flow control, for many ports: counts the credits that each VC buffer
/// gives back, and picks the VC that each link word reports.
class CreditReporter {
 public:
  CreditReporter(std::size_t ports, unsigned vcs)
      : vcs_(vcs), ports_(ports), counts_(ports * vcs), with_news_(ports) {}

  /// A message has arrived: its credit goes back now, or is held.
  void arrive(PortId port, unsigned vc, bool returned) {
    counts_[port * vcs_ + vc].both += 1 + Counts::kRelease * static_cast<unsigned>(returned);
    note(port, news_of(vc, returned));
  }

  /// For a message whose credit goes back now, at a port that has no news and gets no more in this
  /// clock: arrive(), and the take_report() that would follow.
  CreditReport arrive_and_report(PortId port, unsigned vc) {
    counts_[port * vcs_ + vc].both += 1 + Counts::kRelease;
    ports_[port].pass(vc);
    return report_on(port, vc);
  }

  bool has_news(PortId port) const { return ports_[port].news != 0; }

  unsigned held(PortId port, unsigned vc) const { return counts_[port * vcs_ + vc].held(); }

  /// Gives back held credits: at least one.
  void release(PortId port, unsigned vc, unsigned count) {
    counts_[port * vcs_ + vc].both += Counts::kRelease * count;
    note(port, news_of(vc, true));
  }

  bool has_changes(PortId port) const { return ports_[port].changed() != 0; }

  /// The report that the link word takes in clock `now`, from the state before it. VCs whose count
  /// has changed take turns; with none, the clock picks one, so that a lost report is repeated.
  CreditReport next_report(PortId port, Cycle now) const {
    return report_on(port, STAR_UNLIKELY(!has_changes(port)) ? now % vcs_ : ports_[port].next_vc());
  }

  CreditReport take_report(PortId port, Cycle now) {
    return report_on(port, STAR_UNLIKELY(!has_changes(port)) ? now % vcs_ : ports_[port].take_vc());
  }

  /// Calls `visit(port, report)` for each port with news, where all news is of changes.
  template <typename Visit>
  void take_changes(Visit&& visit) {
    with_news_.retain([&](PortId port) {
      Port state = ports_[port];
      const unsigned vc = state.take_vc();
      const bool more = state.news != kListed;
      ports_[port] = {state.news & all_if(more), state.later};
      visit(port, report_on(port, vc));
      return more;
    });
  }

  /// In place of arrive() and release(), for buffers that are counted elsewhere.
  void relay(PortId port, const CreditReport& report) {
    Counts& counts = counts_[port * vcs_ + report.vc];
    note(port, news_of(report.vc, counts.returned() != report.count));
    counts.both = report.count * (Counts::kRelease + 1) + (report.empty ? 0 : 1);
  }

  /// The port's next link word must be sent, even if no count changes.
  void want_word(PortId port) { note(port, kListed); }

  bool any_news() const { return !with_news_.empty(); }

  /// Visits the ports whose next link word must be sent. `visit` says whether the one after must
  /// be too, and adds no news.
  template <typename Visit>
  void visit_news(Visit&& visit) {
    with_news_.retain([&](PortId port) {
      const bool more = visit(port);
      ports_[port].news = ports_[port].changed() | (more ? kListed : 0);
      return more;
    });
  }

 private:
  static constexpr std::uint32_t kListed = 1U << kMaxVcs;

  struct Port {
    std::uint32_t news;   ///< A bit for each VC that has changed, and kListed.
    std::uint32_t later;  ///< The VCs above the one that was reported last.

    std::uint32_t changed() const { return news & (kListed - 1); }
    unsigned next_vc() const {
      const std::uint32_t first = changed() & later;
      return __builtin_ctz(first != 0 ? first : changed());
    }
    unsigned take_vc() {
      const unsigned vc = next_vc();
      news ^= 1U << vc;
      pass(vc);
      return vc;
    }
    void pass(unsigned vc) { later = ~1U << vc; }
  };
  struct Counts {
    static constexpr std::uint32_t kRelease = 0xffff;  ///< One more returned, and one less held.

    std::uint32_t both;

    std::uint16_t returned() const { return both >> 16; }
    std::uint16_t held() const { return both; }
  };

  static std::uint32_t news_of(unsigned vc, bool changed) {
    return (kListed | 1U << vc) & all_if(changed);
  }

  void note(PortId port, std::uint32_t news) {
    const std::uint32_t before = ports_[port].news;
    ports_[port].news = before | news;
    with_news_.add(port, (((before | news) ^ before) & kListed) != 0);
  }

  CreditReport report_on(PortId port, unsigned vc) const {
    const Counts& counts = counts_[port * vcs_ + vc];
    return {wrap_count(counts.returned()), static_cast<std::uint8_t>(vc), counts.held() == 0};
  }

  std::size_t vcs_;
  ZeroedArray<Port> ports_;
  ZeroedArray<Counts> counts_;
  IdList with_news_;
};

}  // namespace star
