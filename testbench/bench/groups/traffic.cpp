#include "testbench/bench/bench.h"

namespace star {
namespace {

void rows(Benchmark& bench) {
  const auto row = [&](const char* name, const char* file, const Words& settings) {
    bench.rate_rows(name, "hops", starvp_rate(on_platform("run", file, settings)));
  };
  row("64 leaves, overloaded", "tree64.yaml", {"traffic.load=1", "traffic.duration=500us"});
  row("64 leaves, nearly idle for 100 s", "tree64.yaml",
      {"traffic.load=1e-7", "traffic.duration=100s"});
  row("4,096 leaves, half the root's capacity", "tree64.yaml",
      {"topology.nodes=4096", "traffic.load=0.0005", "traffic.duration=400us"});
  row("4,096 leaves, overloaded", "tree64.yaml",
      {"topology.nodes=4096", "traffic.load=1", "traffic.duration=100us"});
  row("8 x 8 torus, load 0.3", "mesh8.yaml",
      {"topology.kind=torus", "traffic.load=0.3", "traffic.duration=200us"});
  row("1,056-node dragonfly, UGAL, load 0.3", "mesh8.yaml",
      {"topology={kind: dragonfly, p: 4, a: 8, h: 4}", "routing=ugal", "router.vcs=auto",
       "traffic={load: 0.3, warmup: 1 us, duration: 5 us}"});
  row("strided reads of a memory node", "memory.yaml",
      {"transfers=[{op: read, from: node1, to: node4, stride: 64 B, count: 4096, repeat: 1000}]"});
}

const BenchGroup kGroup("traffic", "other networks and loads at the cycle level", rows);

}  // namespace
}  // namespace star
