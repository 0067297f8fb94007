#pragma once

#include "star/trace/link_tracer.h"
#include "star/trace/probes.h"
#include "star/trace/switch_tracer.h"

namespace star {

/// Declares a fabric's signals in a waveform, and draws them. It must outlive the run.
class FabricTracer {
 public:
  /// `replaced` names the routers and directions for which something else stands in.
  FabricTracer(Probes& probes, Waveform& waveform, const std::set<std::string>& replaced = {})
      : links_(probes.fabric(), waveform, replaced),
        switches_(probes.fabric(), waveform, replaced) {
    probes.add(links_, switches_);
  }
  FabricTracer(const FabricTracer&) = delete;
  FabricTracer& operator=(const FabricTracer&) = delete;

 private:
  LinkTracer links_;
  SwitchTracer switches_;
};

}  // namespace star
