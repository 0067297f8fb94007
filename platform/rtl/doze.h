#pragma once

#include <algorithm>
#include <array>

#include "star/channel/link_word.h"
#include "star/message/package.h"
#include "star/support/time.h"

namespace star {

/// Lets RTL that has nothing to do fall behind the fabric. Its free-running timers are then all
/// that changes in it, so when it is next needed it leaves out whole periods of them, and runs the
/// rest.
class Doze {
 public:
  explicit Doze(Cycle period) : period_(period) {}

  void stay_awake(Cycle until) { awake_until_ = std::max(awake_until_, until); }
  bool awake(Cycle now) const { return now < awake_until_; }

  /// Calls `idle(clock)` for those of the clocks missed before `now` that must run. The caller then
  /// runs `now`.
  template <typename Idle>
  void catch_up(Cycle now, Idle&& idle) {
    const Cycle skipped = (now - next_) / period_ * period_;
    for (next_ += skipped; next_ < now; ++next_) idle(next_);
    ++next_;
  }

 private:
  const Cycle period_;
  Cycle next_ = 0;
  Cycle awake_until_ = 0;
};

/// The latest report on each VC of a port, which idle hardware repeats.
class LastReports {
 public:
  const CreditReport& on(unsigned vc) const { return reports_[vc]; }

  bool is_news(const CreditReport& report) const {
    const CreditReport& last = reports_[report.vc];
    return last.count != report.count || last.vc != report.vc || last.empty != report.empty;
  }

  void note(const CreditReport& report) { reports_[report.vc] = report; }

  /// Makes the next report on a VC news.
  void forget(unsigned vc) { reports_[vc].vc = kMaxVcs; }

 private:
  std::array<CreditReport, kMaxVcs> reports_{};
};

}  // namespace star
