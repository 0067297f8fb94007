#include "testbench/bench/bench.h"
#include "testbench/support/scratch.h"

namespace star {
namespace {

void rows(Benchmark& bench) {
  const Scratch scratch;
  const auto row = [&](const std::string& option, const std::string& file, const char* duration) {
    Words run = on_platform("run", "tree8.yaml",
                            {"traffic.warmup=0", std::string("traffic.duration=") + duration});
    run.insert(run.end(), {option, scratch.path(file)});
    bench.rate_rows("8 leaves, " + option + " " + file, "hops", starvp_rate(run));
  };
  row("--ports", "out.csv", "100 us");
  row("--hops", "out.csv", "10 us");
  row("--vcd", "out.vcd", "5 us");
  row("--vcd", "out.fst", "5 us");
}

const BenchGroup kGroup("tracing", "runs that write counters, hops and waveforms", rows);

}  // namespace
}  // namespace star
