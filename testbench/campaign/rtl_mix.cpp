#include "testbench/campaign/rtl_mix.h"

#include <cmath>

#include <fmt/format.h>

#include "star/support/random.h"

#include "platform/cosim/switch_pins.h"
#include "testbench/campaign/schedule.h"

namespace star {
namespace {

/// The timeouts are short, since a shadow runs every clock of them.
void add_work(RandomStream& random, RtlMix& mix) {
  const double choice = random.unit();
  if (choice > 0.3) return;
  mix.settings.emplace_back(random.chance(0.5) ? "router.vcs=auto" : "router.vcs=4");
  if (choice > 0.15) {
    mix.program = STARVP_BUILD_DIR "/examples/ring";
    mix.settings.emplace_back("nic={retransmit_timeout: 1 us, peer_timeout: 10 us}");
    return;
  }
  mix.settings.emplace_back("memory={pems: [node0], nodes: [node1], timeout: 5 us}");
  mix.settings.push_back(
      fmt::format("transfers=[{{op: write, from: node0, to: node1, size: {0} KiB}}, "
                  "{{op: read, from: node0, to: node1, size: {0} KiB}}]",
                  1 + random.below(16)));
}

Words choose_rtl(RandomStream& random, const Topology& topology) {
  const double share = random.chance(0.3) ? 1 : 0.5;
  const double shadows = random.chance(0.5) ? 0 : 0.5;
  Words swapped;
  Words shadowed;
  while (swapped.empty() && shadowed.empty()) {
    for (const RtlPlace& place : match_places(topology, "*")) {
      if (random.chance(share)) (random.chance(shadows) ? shadowed : swapped).push_back(place.name);
    }
  }
  return {fmt::format("rtl=[{}]", fmt::join(swapped, ", ")),
          fmt::format("shadow=[{}]", fmt::join(shadowed, ", "))};
}

CommandResult run(const RtlMix& mix, const Words& rtl) {
  Words arguments;
  for (const Words* settings : {&mix.settings, &rtl}) {
    for (const std::string& setting : *settings) {
      arguments.insert(arguments.end(), {"--set", setting});
    }
  }
  if (!mix.program.empty()) arguments.insert(arguments.end(), {"--", mix.program});
  return run_platform(mix.platform, arguments);
}

}  // namespace

std::string RtlMix::describe() const {
  return fmt::format("# --set '{}' --set '{}'{}\n{}", fmt::join(rtl, "' --set '"),
                     fmt::join(settings, "' --set '"), program.empty() ? "" : " -- " + program,
                     platform);
}

RtlMix make_rtl_mix(std::uint64_t seed, std::uint64_t number) {
  RandomStream random(seed, fmt::format("rtl_mix.{}", number));
  RtlMix mix{make_schedule(seed, number), {}, {}};
  FabricConfig fabric = load_schedule(mix.platform).fabric;
  const auto set = [&](const char* key, auto value, const char* unit = "") {
    mix.settings.push_back(fmt::format("{}={}{}", key, value, unit));
  };
  // From four nodes on, every tree has the link that the faults strike.
  if (fabric.topology.nodes == 4 && random.chance(0.3)) {
    fabric.topology = make_binary_tree(5 + random.below(4));
    set("topology.nodes", fabric.topology.nodes);
  }
  set("link.ber", random.chance(0.6) ? 0 : std::pow(10, -3.0 - random.below(3)));
  if (random.chance(0.15)) set("link.data_channels", kMaxDataChannels);
  if (random.chance(0.3)) set("link.error_window", random.below(500), "ns");
  if (random.chance(0.3)) set("router.packet_timeout", 1 + random.below(500), "ns");
  if (!fabric.topology.routers.empty() && fabric.buffer() > SwitchPins::kMostCredits) {
    set("router.buffer", SwitchPins::kMostCredits);
  }
  add_work(random, mix);
  mix.rtl = choose_rtl(random, fabric.topology);
  return mix;
}

std::string compare_with_model(const RtlMix& mix) {
  const CommandResult model = run(mix, {});
  const CommandResult rtl = run(mix, mix.rtl);
  for (const CommandResult* result : {&model, &rtl}) {
    if (result->status > 1) return fmt::format("exit status {}: {}", result->status, result->err);
  }
  if (!rtl.json["host"].contains("rtl")) return "no RTL ran";
  if (!mix.program.empty() && rtl.out != model.out) return "the program's output differs";
  const auto patch = nlohmann::json::diff(simulated_part(model.json), simulated_part(rtl.json));
  return patch.empty() ? "" : patch.dump();
}

}  // namespace star
