#pragma once

#include "star/trace/link_tracer.h"
#include "star/trace/switch_tracer.h"

namespace star {

/// Declares a fabric's signals in a waveform, and draws them for as long as it lives.
class FabricTracer {
 public:
  FabricTracer(Fabric& fabric, Waveform& waveform)
      : fabric_(fabric), links_(fabric, waveform), switches_(fabric, waveform) {
    fabric_.set_probes(&links_, &switches_);
  }
  FabricTracer(const FabricTracer&) = delete;
  FabricTracer& operator=(const FabricTracer&) = delete;
  ~FabricTracer() { fabric_.set_probes(nullptr, nullptr); }

 private:
  Fabric& fabric_;
  LinkTracer links_;
  SwitchTracer switches_;
};

}  // namespace star
