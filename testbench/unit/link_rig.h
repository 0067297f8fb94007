#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "platform/config/platform_config.h"
#include "testbench/support/scratch.h"
#include "testbench/unit/fabric_rig.h"

namespace star {

inline const std::string kPair = "topology: {kind: pair}\n";

inline std::string tree_of(unsigned nodes) {
  return "topology: {kind: binary_tree, nodes: " + std::to_string(nodes) + "}\n";
}

inline FabricConfig fabric_of(const std::string& text,
                              const std::vector<std::string>& overrides = {}) {
  return load_platform(Scratch().write("p.yaml", text), overrides, false).fabric;
}

inline std::string refusal_of(const std::string& text) {
  try {
    fabric_of(text);
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no error";
}

/// In GB/s, for each direction of a data channel, at full load from `warmup` on.
inline double payload_rate(const FabricConfig& config, Cycle warmup = 5000) {
  const TrafficRun run(config, {1, warmup, 20'000});
  return run.flawless() ? run.traffic.accepted_load() * kPayloadBytes : 0;
}

}  // namespace star
