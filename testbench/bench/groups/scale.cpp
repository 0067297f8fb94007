#include <array>

#include <fmt/core.h>

#include "testbench/bench/bench.h"

namespace star {
namespace {

constexpr double kMebibyte = 1 << 20;

struct Network {
  const char* name;
  const char* whole;
  const char* tenth;
};

constexpr std::array<Network, 2> kNetworks = {
    {{"tree", "{kind: binary_tree, nodes: 65536}", "{kind: binary_tree, nodes: 6554}"},
     {"dragonfly", "{kind: dragonfly, p: 16, a: 32, h: 4, groups: 128}",
      "{kind: dragonfly, p: 16, a: 32, h: 4, groups: 13}"}}};

CommandResult allreduce(const std::string& topology, const std::string& level,
                        unsigned iterations) {
  return succeeded(run_starvp(on_platform("run", "allreduce.yaml",
                                          {"topology=" + topology, "level=" + level,
                                           fmt::format("workload.iterations={}", iterations)})));
}

void rows(Benchmark& bench) {
  for (const std::string level : {"packet", "cycle"}) {
    const auto peak = [&](unsigned iterations) {
      return allreduce("{kind: binary_tree, nodes: 64}", level, iterations).peak_bytes;
    };
    bench.row(fmt::format("{}: ten times the simulated time", level),
              static_cast<double>(peak(1000)) / peak(100), "times the memory", at_most(1.1));
    for (const Network& network : kNetworks) {
      if (level == "cycle" && !bench.long_rows) continue;
      const std::string name = fmt::format("{}: {} of 65,536 NICs", level, network.name);
      const CommandResult whole = allreduce(network.whole, level, 1);
      bench.row(name + ", an allreduce", whole.peak_bytes / kMebibyte, "MiB", at_most(4096));
      bench.row("  its CPU time", whole.cpu_seconds, "s");
      const std::vector<double> seconds =
          bench.in_turn({[&] { return allreduce(network.whole, level, 0).cpu_seconds; },
                         [&] { return allreduce(network.tenth, level, 0).cpu_seconds; }});
      bench.row("  of which set-up, with no iteration", seconds[0], "s");
      bench.row("  over that of a tenth of the nodes", seconds[0] / seconds[1], "times",
                at_most(15));
    }
  }
}

const BenchGroup kGroup("scale", "An allreduce on the largest fabrics", rows);

}  // namespace
}  // namespace star
