#pragma once

#include <array>
#include <vector>

#include "platform/rtl/doze.h"
#include "platform/rtl/end_block.h"
#include "platform/rtl/end_monitor.h"
#include "platform/rtl/rtl_part.h"

namespace star {

/// A bundle_end at each end of a link, and the fibers between, in place of the link's model.
/// The RTL runs a clock ahead of the fabric, since it takes each grant a clock late.
class SwappedLink : public RtlPart, private LinkStandIn {
 public:
  SwappedLink(Fabric& fabric, const Direction& direction);

  std::vector<RunningBlock*> blocks() override { return {&ends_[0].block, &ends_[1].block}; }

 private:
  struct End {
    EndBlock block;
    RtlFibers& outgoing;
    RtlFibers& incoming;
    EndMonitor monitor;
    std::vector<LastReports> reported;  ///< By channel.
    std::uint32_t granted = 0;          ///< By lane.
  };

  End make_end(Fabric& fabric, const Direction& outwards, RtlFibers& outgoing, RtlFibers& incoming);

  void clock(Cycle now) override;
  Cycle next_clock(Cycle now) const override;
  const Status& status() const override { return status_; }
  void calm_fibers() override { calming_ = next_event() != kNever; }

  Cycle next_event() const { return std::min(fibers_[0].next_event(), fibers_[1].next_event()); }
  bool has_news(Cycle now);
  void step(Cycle now, bool idle);
  void take_signals(End& end, Cycle now, bool idle);
  void give_signals(End& end);

  const Lanes lanes_;
  const unsigned vcs_;
  const Cycle clocks_to_rest_;
  Status status_;
  std::array<RtlFibers, 2> fibers_;
  std::array<End, 2> ends_;
  Doze doze_;
  bool calming_ = false;
};

}  // namespace star
