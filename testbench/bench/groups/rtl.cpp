#include "testbench/bench/bare_rtl.h"
#include "testbench/bench/bench.h"

namespace star {
namespace {

void cosim_rows(Benchmark& bench) {
  const auto row = [&](const std::string& block, Cycle cycles) {
    const Words cosim = {"cosim", block, "--cycles", std::to_string(cycles)};
    bench.rate_rows("cosim " + block, "clocks",
                    starvp_rate(cosim, "/blocks/" + block + "/compared"),
                    {{"the RTL alone", [&] { return bare_rtl_rate(block, cycles); }}});
  };
  row("secded", 10'000'000);
  row("switch", 100'000);
  row("channel", 400'000);
  row("bundle", 40'000);
}

void platform_rows(Benchmark& bench) {
  const auto row = [&](const std::string& setting, const std::string& duration) {
    const Words settings = {setting, "traffic={warmup: 0, duration: " + duration + "}"};
    bench.rate_rows("8 leaves with " + setting, "ns",
                    starvp_rate(on_platform("run", "tree8.yaml", settings), "/simulated_ns"));
  };
  row("rtl=[]", "400 us");
  row("rtl=router0", "50 us");
  row("shadow=router0", "50 us");
  row("rtl=node0-router3", "20 us");
  row("shadow=node0-router3", "20 us");
  row("rtl='!(*-*)'", "20 us");
  row("rtl='*'", "2 us");
  row("shadow='*'", "2 us");
}

const BenchGroup kCosim("cosim", "blocks in lock step with their RTL", cosim_rows);
const BenchGroup kPlatform("rtl", "RTL in place of routers and links", platform_rows);

}  // namespace
}  // namespace star
