// How time and memory go with the size of a fabric and the length of a run, with no NICs.

#include <fmt/core.h>

#include "testbench/bench/bench.h"

namespace star {
namespace {

constexpr double kMebibyte = 1024 * 1024;

Measure figure_of(const Words& arguments, double CommandResult::*figure) {
  return [arguments, figure] { return succeeded(run_starvp(arguments)).*figure; };
}

Measure cpu_seconds_of(const Words& arguments) {
  return figure_of(arguments, &CommandResult::cpu_seconds);
}

/// The default 16-channel links, with a source on each channel that has no time to send.
Words set_up(const std::string& topology) {
  return on_platform("run", "tree8.yaml",
                     {"topology=" + topology, "traffic={load: 1e-9, warmup: 0, duration: 1 ns}"});
}

void set_up_rows(Benchmark& bench) {
  bench.row("a run on 8 leaves with nothing to do",
            1000 * bench.in_turn({cpu_seconds_of(set_up("{kind: binary_tree}"))})[0], "CPU ms");
  const auto rows = [&](const std::string& name, const std::string& small,
                        const std::string& large) {
    double bytes = 0;
    const std::vector<double> seconds = bench.in_turn({cpu_seconds_of(set_up(small)), [&] {
                                                         const CommandResult result =
                                                             succeeded(run_starvp(set_up(large)));
                                                         bytes = result.peak_bytes;
                                                         return result.cpu_seconds;
                                                       }});
    bench.row(name + " of 65,536 nodes, set-up", seconds[1], "CPU s");
    bench.row("  against a tenth of the nodes", seconds[1] / seconds[0], "times", at_most(15));
    bench.row("  memory", bytes / kMebibyte, "MiB", at_most(1536));
  };
  rows("tree", "{kind: binary_tree, nodes: 6554}", "{kind: binary_tree, nodes: 65536}");
  rows("dragonfly", "{kind: dragonfly, p: 16, a: 32, h: 16, groups: 13}",
       "{kind: dragonfly, p: 16, a: 32, h: 16, groups: 128}");
}

void memory_rows(Benchmark& bench) {
  const auto row = [&](const std::string& name, const Words& settings, unsigned microseconds) {
    const auto peak = [&](unsigned times) {
      Words all = settings;
      all.insert(all.end(), {"topology.nodes=1024", "traffic.warmup=0",
                             fmt::format("traffic.duration={} us", times * microseconds)});
      return succeeded(run_starvp(on_platform("run", "tree8.yaml", all))).peak_bytes;
    };
    bench.row("ten times as long, " + name, peak(10) / peak(1), "times the memory", at_most(1.1));
  };
  row("1,024 leaves", {"traffic.load=0.001"}, 5);
  row("overloaded", {"traffic.load=1", "link.data_channels=4"}, 10);
  row("bit error rate 1e-7", {"traffic.load=0.001", "link.ber=1e-7"}, 5);
}

void size_rows(Benchmark& bench) {
  set_up_rows(bench);
  memory_rows(bench);
}

void check_rows(Benchmark& bench) {
  const auto row = [&](const std::string& name, const std::string& topology,
                       const std::string& routing = "minimal") {
    const Words check = on_platform("check", "tree8.yaml",
                                    {"topology={kind: " + topology + "}", "routing=" + routing});
    bench.row(name, cpu_seconds_of(check)(), "CPU s");
  };
  const std::string dragonfly = "dragonfly, p: 16, a: 32, h: 16, groups: 128";
  row("binary tree", "binary_tree, nodes: 65536");
  row("mostly binary tree", "mostly_binary_tree, nodes: 65536");
  row("ring", "ring, nodes: 65536");
  row("256 routers, all connected", "all_connected, nodes: 65536, p: 256");
  row("256 x 256 mesh", "mesh, dims: [256, 256]");
  row("32 x 32 x 64 torus", "torus, dims: [32, 32, 64]");
  row("16 x 16 x 16 flattened butterfly", "flattened_butterfly, dims: [16, 16, 16], p: 16");
  row("Clos network of 256 edge switches", "clos, r: 256, n: 256");
  row("fat tree of arity 16", "fat_tree, arity: 16, levels: 4");
  row("dragonfly of 128 groups", dragonfly);
  row("  with UGAL", dragonfly, "ugal");
  if (bench.long_rows) row("256 x 256 mesh, adaptive", "mesh, dims: [256, 256]", "adaptive");
}

const BenchGroup kSize("size", "start-up, set-up and memory of the fabric alone", size_rows);
const BenchGroup kCheck("check", "`starvp check` on 65,536 nodes, once each", check_rows);

}  // namespace
}  // namespace star
