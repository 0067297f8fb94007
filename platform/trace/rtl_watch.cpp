#include "platform/trace/rtl_watch.h"

#include <utility>

namespace star {

RtlWatch::RtlWatch(Fabric& fabric, RtlParts& parts, Waveform* waveform, bool keeps_history) {
  for (const auto& [block, shadow] : parts.blocks()) {
    const bool keeps = shadow && keeps_history;
    if (waveform == nullptr && !keeps) continue;
    Watched& watched = blocks_.emplace_back(fabric.stand_ins(), *block, waveform);
    std::vector<Net> nets =
        nets_of(block->rtl(), block->input_buses(), block->output_buses(), shadow);
    if (waveform != nullptr) watched.tracer.emplace(*waveform, block->name(), nets);
    if (keeps) watched.history.emplace(block->name(), std::move(nets));
    block->set_watcher(&watched);
  }
}

const BlockHistory* RtlWatch::history_of(const std::string& name) const {
  for (const Watched& watched : blocks_) {
    if (watched.history && watched.block.name() == name) return &*watched.history;
  }
  return nullptr;
}

/// It draws before the waveform's window too, since a block may doze all through that. The clocks
/// in which one catches up are past, and are left out.
void RtlWatch::Watched::before_edge(Cycle now) {
  if (history) history->record(now);
  if (!tracer || now < fabric.now() || now * kClockPeriod > waveform->span().to) return;
  waveform->flush(fabric.now() * kClockPeriod);
  tracer->draw(now);
  if (block.mismatch() && block.mismatch()->cycle == now) tracer->mark(*block.mismatch());
}

}  // namespace star
