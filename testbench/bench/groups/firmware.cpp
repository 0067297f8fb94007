// RISC-V cores: computing, and exchanging messages.

#include <filesystem>

#include "testbench/bench/bench.h"

namespace star {
namespace {

Words on_cores(unsigned cores, const Words& command) {
  Words words = on_platform("run", "tree8.yaml", {});
  words.insert(words.end(), {"-n", std::to_string(cores), "--"});
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

void rows(Benchmark& bench) {
  constexpr unsigned kRoundTrips = 50'000;
  const std::string compute = STARVP_BUILD_DIR "/testbench/compute.elf";
  if (!std::filesystem::exists(compute)) return;
  for (const unsigned cores : {1, 4}) {
    bench.rate_rows("sieve and CRC, cores: " + std::to_string(cores), "instructions",
                    starvp_rate(on_cores(cores, {compute}), "/firmware/instructions"));
  }
  for (const std::string name : {"polling", "interrupts"}) {
    const Words command = {STARVP_BUILD_DIR "/examples/" + name + ".elf",
                           std::to_string(kRoundTrips)};
    bench.rate_rows("firmware ping-pong, " + name, "puts",
                    starvp_rate(on_cores(2, command), 2.0 * kRoundTrips));
  }
}

const BenchGroup kGroup("firmware", "RISC-V cores", rows);

}  // namespace
}  // namespace star
