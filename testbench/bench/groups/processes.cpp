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

void rows(Benchmark& bench) {
  for (const std::string mode : {"block", "poll"}) {
    Words run = on_platform("run", "tree8.yaml", {});
    run.insert(run.end(), {"-n", "2", "--", kPingPong, std::to_string(kRounds), mode});
    const Measure s4bxi =
        bench.peer("--s4bxi", [&](const std::string& path) { return s4bxi_rate(path, mode); });
    bench.rate_rows("8-byte ping-pong, " + mode + "ing", "puts", starvp_rate(run, 2 * kRounds),
                    {{"S4BXI", s4bxi}});
  }
}

const BenchGroup kGroup("processes", "Portals programs whose ranks are processes", rows,
                        {{"--s4bxi",
                          "A program that runs `ping_pong ROUNDS block|poll` under S4BXI"}});

}  // namespace
}  // namespace star
