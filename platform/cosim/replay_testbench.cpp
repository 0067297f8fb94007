#include "platform/cosim/replay_testbench.h"

#include <fmt/format.h>

namespace star {
namespace {

constexpr const char* kTestbench =
    R"sv(// Written by `starvp cosim {block} --vectors`. Replays {block}_inputs.hex, and compares every output
// in every clock with {block}_outputs.hex. An X or a Z is a mismatch. The first one is fatal.
// Each file has a line for each clock, and on it each port in hexadecimal, in the order read below.
//
//   +vectors=FOLDER  where the two files are; by default the working folder
//   +vcd=FILE        writes a waveform
//   the macro DUT    the module to test, with its parameters if it needs any

`ifndef DUT
`define DUT {top}
`endif

`define READ(file, value) \
  if ($fscanf(file, "%h", value) != 1) $fatal(1, "{block}: the vectors end in cycle %0d", cycle);

`define COMPARE(name, found, wanted) \
  if (found !== wanted) \
    $fatal(1, "{block}: mismatch in cycle %0d on %s: RTL 0x%h, model 0x%h", cycle, name, found, wanted);

module {block}_tb;

  localparam longint Cycles = 64'd{cycles};
  localparam int HalfPeriod = 500;

  logic clk_i = 1'b0;
{declarations}
  `DUT dut (
    {connections}
  );

  string folder, vcd;
  integer inputs, outputs;
  longint cycle;

  initial begin
    if (!$value$plusargs("vectors=%s", folder)) folder = ".";
    inputs  = $fopen({{folder, "/{block}_inputs.hex"}}, "r");
    outputs = $fopen({{folder, "/{block}_outputs.hex"}}, "r");
    if (inputs == 0 || outputs == 0) $fatal(1, "{block}: no vectors in %s; give +vectors=FOLDER", folder);
    if ($value$plusargs("vcd=%s", vcd)) begin
      $dumpfile(vcd);
      $dumpvars;
    end

    // Inputs change as the clock falls, and outputs are compared just before it rises.
    for (cycle = 0; cycle < Cycles; cycle = cycle + 1) begin
      #HalfPeriod clk_i = 1'b0;
{reads}
      #HalfPeriod;
{comparisons}      clk_i = 1'b1;
    end
    $display("{block}: %0d clocks replayed, no mismatch", cycle);
    $finish;
  end

endmodule

`undef READ
`undef COMPARE
)sv";

}  // namespace

std::string replay_testbench(const std::string& block, const std::string& top, const Bench& bench,
                             Cycle cycles) {
  std::vector<std::string> connections;
  std::string declarations;
  std::string reads;
  std::string comparisons;
  if (is_clocked(bench.inputs)) connections.emplace_back(".clk_i(clk_i)");
  for (const Bus* bus : bench.inputs) {
    // The first reset must be an edge.
    declarations += fmt::format("  logic [{}:0] {} = {};\n", bus->width() - 1, bus->name(),
                                bus->name() == "rst_ni" ? 1 : 0);
    connections.push_back(fmt::format(".{0}({0})", bus->name()));
    reads += fmt::format("      `READ(inputs, {})\n", bus->name());
  }
  for (const Bus* bus : bench.outputs) {
    declarations += fmt::format("  wire  [{0}:0] {1};\n  logic [{0}:0] {1}_model;\n",
                                bus->width() - 1, bus->name());
    connections.push_back(fmt::format(".{0}({0})", bus->name()));
    reads += fmt::format("      `READ(outputs, {}_model)\n", bus->name());
    // Icarus copies a whole port to read one lane, so lanes are only read to name a mismatch.
    comparisons += fmt::format("      if ({0} !== {0}_model) begin\n", bus->name());
    for (unsigned lane = 0; lane < bus->lanes(); ++lane) {
      comparisons += fmt::format("        `COMPARE(\"{0}\", {1}[{2}+:{3}], {1}_model[{2}+:{3}])\n",
                                 bus->lane_name(lane), bus->name(), lane * bus->lane_width(),
                                 bus->lane_width());
    }
    comparisons += "      end\n";
  }
  return fmt::format(kTestbench, fmt::arg("block", block), fmt::arg("top", top),
                     fmt::arg("cycles", cycles), fmt::arg("declarations", declarations),
                     fmt::arg("connections", fmt::format("{}", fmt::join(connections, ",\n    "))),
                     fmt::arg("reads", reads), fmt::arg("comparisons", comparisons));
}

}  // namespace star
