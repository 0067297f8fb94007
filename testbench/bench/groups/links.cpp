#include <fmt/core.h>

#include "testbench/bench/bench.h"

namespace star {
namespace {

/// On 8 leaves at load 0.1, against one clean on-chip channel that carries as many messages.
void compare_bundles(Benchmark& bench) {
  const auto tree = [](const std::string& link, const std::string& duration) {
    return starvp_rate(
        on_platform("run", "tree8.yaml", {"link=" + link, "traffic.duration=" + duration}));
  };
  const std::vector<double> rates = bench.in_turn(
      {tree("{medium: on_chip, data_channels: 1}", "6400 us"), tree("{ber: 0}", "400 us"),
       tree("{ber: 1e-9}", "400 us"), tree("{ber: 1e-5}", "100 us"), tree("{ber: 1e-3}", "20 us")});
  bench.row("8 leaves, one on-chip channel", rates[0], "hops/CPU s");
  bench.row("8 leaves, 16 fiber channels", rates[1], "hops/CPU s");
  bench.row("  bit error rate 1e-9", rates[2], "hops/CPU s");
  bench.row("    against one channel", rates[2] / rates[0], "times", at_least(0.5));
  bench.row("  bit error rate 1e-5", rates[3], "hops/CPU s");
  bench.row("  bit error rate 1e-3", rates[4], "hops/CPU s");
}

/// The CPU time of a message on a clean 16-channel fiber link, over that on an on-chip one.
void compare_media(Benchmark& bench, const char* load, const char* duration) {
  const Words media = {"medium: on_chip", "length: 2 m", "length: 80 m"};
  std::vector<Measure> measures;
  for (const std::string& medium : media) {
    const Words settings = {fmt::format("link={{{}}}", medium), "faults=[]",
                            fmt::format("traffic={{load: {}, duration: {}}}", load, duration)};
    measures.push_back(
        starvp_rate(on_platform("run", "pair_80m.yaml", settings), "/messages/delivered"));
  }
  const std::vector<double> rates = bench.in_turn(measures);
  bench.row(fmt::format("one on-chip link, load {}", load), rates[0], "messages/CPU s");
  for (std::size_t i = 1; i < media.size(); ++i) {
    bench.row("  " + media[i], rates[0] / rates[i], "times the CPU time");
  }
}

void rows(Benchmark& bench) {
  compare_bundles(bench);
  compare_media(bench, "1", "500 us");
  compare_media(bench, "0.1", "3 ms");
}

const BenchGroup kGroup("links", "fiber bundles and bit errors", rows);

}  // namespace
}  // namespace star
