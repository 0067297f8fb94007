#pragma once

#include <deque>
#include <optional>

#include "star/fabric/stand_ins.h"

#include "platform/rtl/rtl_parts.h"
#include "platform/rtl/running_block.h"
#include "platform/trace/block_history.h"

namespace star {

/// Draws the RTL of a run, and keeps the last clocks of its shadows. It must outlive the run.
class RtlWatch {
 public:
  /// Before Waveform::start(). `waveform` may be null.
  RtlWatch(Fabric& fabric, RtlParts& parts, Waveform* waveform, bool keeps_history);

  /// Null unless the block of that name is a shadow, and history is kept.
  const BlockHistory* history_of(const std::string& name) const;

 private:
  struct Watched : RunningBlock::Watcher {
    Watched(const StandIns& clock, const RunningBlock& running, Waveform* drawn_in)
        : fabric(clock), block(running), waveform(drawn_in) {}

    void before_edge(Cycle now) override;

    const StandIns& fabric;
    const RunningBlock& block;
    Waveform* waveform;
    std::optional<BlockTracer> tracer;
    std::optional<BlockHistory> history;
  };

  std::deque<Watched> blocks_;
};

}  // namespace star
