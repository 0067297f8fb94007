#include "testbench/bench/bench.h"

namespace star {
namespace {

const char* const kPingPong = STARVP_BUILD_DIR "/testbench/ping_pong";
constexpr unsigned kRounds = 50'000;

/// `program` takes the arguments of ping_pong.c, and runs the same loop under S4BXI.
double s4bxi_rate(const std::string& program, const std::string& mode) {
  // It simulates every poll, which is many times as slow.
  const unsigned rounds = mode == "poll" ? kRounds / 10 : kRounds;
  return 2 * rounds /
         succeeded(run_command_line({program, std::to_string(rounds), mode})).cpu_seconds;
}

void time_example(Benchmark& bench, const std::string& name, unsigned ranks) {
  Words run = on_platform("run", "tree8.yaml", {"topology.nodes=" + std::to_string(ranks)});
  run.insert(run.end(), {"--", STARVP_BUILD_DIR "/examples/" + name});
  const Measure seconds = [&] { return succeeded(run_starvp(run)).cpu_seconds; };
  bench.row("the example " + name + ", " + std::to_string(ranks) + " ranks",
            bench.in_turn({seconds})[0], "CPU s");
}

void rows(Benchmark& bench) {
  for (const std::string mode : {"block", "poll"}) {
    Words run = on_platform("run", "tree8.yaml", {});
    run.insert(run.end(), {"-n", "2", "--", kPingPong, std::to_string(kRounds), mode});
    const Measure s4bxi =
        bench.peer("--s4bxi", [&](const std::string& path) { return s4bxi_rate(path, mode); });
    bench.rate_rows("8-byte ping-pong, " + mode + "ing", "puts", starvp_rate(run, 2 * kRounds),
                    {{"S4BXI", s4bxi}});
  }
  time_example(bench, "ring", 8);
  time_example(bench, "ring", 256);
  time_example(bench, "allreduce", 256);
  time_example(bench, "tour", 8);
}

const BenchGroup kGroup("processes", "Portals programs whose ranks are processes", rows,
                        {{"--s4bxi",
                          "A program that runs `ping_pong ROUNDS block|poll` under S4BXI"}});

}  // namespace
}  // namespace star
