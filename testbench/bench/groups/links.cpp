#include <fmt/core.h>

#include "testbench/bench/bench.h"

namespace star {
namespace {

/// On a binary tree, against one clean on-chip channel that carries as many messages.
void compare_bundles(Benchmark& bench, unsigned leaves, double load, unsigned microseconds) {
  const auto tree = [&](const std::string& link, unsigned duration) {
    return starvp_rate(on_platform(
        "run", "tree8.yaml",
        {fmt::format("topology.nodes={}", leaves), "link=" + link,
         fmt::format("traffic={{load: {}, warmup: 0, duration: {} us}}", load, duration)}));
  };
  const std::vector<double> rates =
      bench.in_turn({tree("{medium: on_chip, data_channels: 1}", 16 * microseconds),
                     tree("{ber: 0}", microseconds), tree("{ber: 1e-9}", microseconds)});
  bench.row(fmt::format("{} leaves, one on-chip channel", leaves), rates[0], "hops/CPU s");
  bench.row("  16 fiber channels", rates[1], "hops/CPU s");
  bench.row("  with a bit error rate of 1e-9", rates[2], "hops/CPU s");
  bench.row("  against one channel", rates[2] / rates[0], "times", at_least(0.5));
}

void noisy_row(Benchmark& bench, const std::string& ber) {
  bench.rate_rows(
      "8 leaves, bit error rate " + ber, "hops",
      starvp_rate(on_platform("run", "tree8.yaml", {"link.ber=" + ber, "traffic.duration=50 us"})));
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
  compare_bundles(bench, 8, 0.1, 300);
  compare_bundles(bench, 64, 0.03, 40);
  noisy_row(bench, "1e-5");
  noisy_row(bench, "1e-4");
  compare_media(bench, "1", "500 us");
  compare_media(bench, "0.1", "3 ms");
}

const BenchGroup kGroup("links", "fiber bundles and bit errors", rows);

}  // namespace
}  // namespace star
