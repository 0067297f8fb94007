#include "testbench/bench/bench.h"

namespace star {
namespace {

const char* const kLongList = STARVP_BUILD_DIR "/testbench/long_list";

double cpu_seconds_of(unsigned entries, unsigned puts) {
  Words run = on_platform("run", "tree8.yaml", {});
  run.insert(run.end(),
             {"-n", "2", "--", kLongList, std::to_string(entries), std::to_string(puts)});
  return succeeded(run_starvp(run)).cpu_seconds;
}

/// What a put and its match add to the CPU time of a run that only fills the list.
void rows(Benchmark& bench) {
  constexpr unsigned kPuts = 200'000;
  const std::vector<unsigned> lengths = {1, 1'000, 10'000, 100'000};
  std::vector<Measure> measures;
  measures.reserve(lengths.size());
  for (const unsigned length : lengths) {
    measures.emplace_back(
        [length] { return kPuts / (cpu_seconds_of(length, kPuts) - cpu_seconds_of(length, 0)); });
  }
  const std::vector<double> rates = bench.in_turn(measures);
  for (std::size_t i = 0; i < lengths.size(); ++i) {
    bench.row("a list of " + std::to_string(lengths[i]), rates[i], "puts/CPU s");
  }
}

const BenchGroup kGroup("matching", "puts that match in long lists", rows);

}  // namespace
}  // namespace star
