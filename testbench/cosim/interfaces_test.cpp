// Holds what is shipped about the blocks to the RTL: the port tables, the timing diagrams, the
// file list and the core file.

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <map>
#include <regex>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <yaml-cpp/yaml.h>

#include "star/channel/context_generator.h"

#include "platform/cosim/blocks.h"
#include "platform/cosim/bound_rtl.h"
#include "platform/cosim/link_wiring.h"
#include "platform/cosim/rtl_registry.h"
#include "testbench/cosim/timing_diagram.h"
#include "testbench/support/command.h"
#include "testbench/support/scratch.h"

namespace star {
namespace {

std::string manual() { return read_text(STARVP_SOURCE_DIR "/docs/interfaces.md"); }

/// One block's RTL, with every input at zero until a test sets it.
class Rig {
 public:
  explicit Rig(const std::string& block)
      : pins_(cosim_block(block).make_bench(1)),
        rtl_(make_rtl(block, 1), pins_->inputs, pins_->outputs) {
    for (Bus* bus : pins_->inputs) buses_[bus->name()] = bus;
    for (Bus* bus : pins_->outputs) buses_[bus->name()] = bus;
  }

  Bus& operator[](const std::string& port) { return *buses_.at(port); }

  /// Of a package, the payload is shown.
  void show(const std::string& port, unsigned lane = 0) {
    const Bus& bus = (*this)[port];
    const std::string name = bus.lanes() == 1 ? port : fmt::format("{}[{}]", port, lane);
    const auto read = [&bus, lane] { return bus.get(lane)[0]; };
    if (bus.lane_width() == 1) return diagram.add_bit(name, read);
    diagram.add_value(name, [read] { return fmt::format("{:x}", read()); });
  }

  /// Resets it, and calls `drive` in each clock up to `last`, when the outputs of its registers
  /// can be read. Then the manual must have the diagram from clock `first`.
  void expect_diagram(Cycle first, Cycle last, const std::function<void(Cycle)>& drive) {
    rtl_.drive();
    (*this)["rst_ni"].set(0);
    rtl_.drive();
    rtl_.rise();
    (*this)["rst_ni"].set(1);
    for (Cycle clock = 0; clock <= last; ++clock) {
      rtl_.sample();
      drive(clock);
      rtl_.drive();
      rtl_.sample();
      if (clock >= first) diagram.sample(std::to_string(clock));
      rtl_.rise();
    }
    EXPECT_NE(manual().find(diagram.text()), std::string::npos) << "\n" << diagram.text();
  }

  TimingDiagram diagram;

 private:
  std::unique_ptr<Bench> pins_;
  BoundRtl rtl_;
  std::map<std::string, Bus*> buses_;
};

/// A whole packet for node 5, on VC 0.
Package packet(std::uint64_t payload) {
  return ContextGenerator(kDefaultLayout, 5, 0, 0).build({payload, 0}, true, true);
}

/// Makes port 1 the default route in clock 0, and then offers `count` packets at port 0.
void feed_switch(Rig& rig, Cycle clock, unsigned count) {
  const bool offers = clock >= 1 && clock <= count;
  rig["table_write_i"].set(clock == 0);
  rig["in_valid_i"].set(0, offers);
  rig["in_package_i"].set(0, offers ? packet(9 + clock) : Package{});
}

void set_up_switch(Rig& rig, unsigned credits) {
  rig["vcs_i"].set(1);
  rig["credits_i"].set(credits);
  rig["timeout_i"].set(1000);
  rig["table_index_i"].set(4);
  rig["table_enable_i"].set(1);
  rig["table_port_i"].set(1);
  rig["out_ready_i"].set(1, 1);
}

TEST(Interfaces, TheSwitchPausesAsDrawn) {
  Rig rig("switch");
  set_up_switch(rig, 8);
  for (const char* port : {"table_write_i", "in_valid_i", "in_package_i", "in_credit_count_o"}) {
    rig.show(port);
  }
  for (const char* port : {"out_ready_i", "out_valid_o", "out_package_o"}) rig.show(port, 1);
  rig.expect_diagram(0, 9, [&](Cycle clock) {
    feed_switch(rig, clock, 3);
    rig["out_ready_i"].set(1, clock < 3 || clock > 5);
  });
}

TEST(Interfaces, TheSwitchWaitsForACreditAsDrawn) {
  Rig rig("switch");
  set_up_switch(rig, 2);
  for (const char* port : {"in_valid_i", "in_package_i"}) rig.show(port);
  for (const char* port :
       {"out_credit_valid_i", "out_credit_count_i", "out_valid_o", "out_package_o"}) {
    rig.show(port, 1);
  }
  rig.expect_diagram(0, 9, [&](Cycle clock) {
    feed_switch(rig, clock, 3);
    rig["out_credit_valid_i"].set(1, clock == 6);
    rig["out_credit_count_i"].set(1, clock == 6);
  });
}

/// An on-chip link whose fibers lead back to itself. Shows the payload that channel 0 sends.
void set_up_link(Rig& rig) {
  const LinkTiming timing(LinkConfig{Medium::kOnChip});
  rig["on_chip_i"].set(1);
  rig["flight_i"].set(timing.flight);
  rig["depth_i"].set(timing.resend_depth());
  rig["replay_timeout_i"].set(timing.replay_timeout());
  rig["ack_timeout_i"].set(timing.ack_timeout());
  for (const char* port : {"tx_ready_o", "tx_valid_i", "tx_package_i"}) rig.show(port);
}

/// Gives what channel 0 has on its fibers, and offers packets in clocks `first` to `last`.
std::string feed_link(Rig& rig, Cycle clock, Cycle first, Cycle last) {
  const bool offers = clock >= first && clock <= last;
  rig["tx_valid_i"].set(0, offers);
  rig["tx_package_i"].set(0, offers ? packet(10 + clock - first) : Package{});
  std::copy_n(static_cast<const char*>(rig["fibers_o"].data()), rig["fibers_o"].bytes(),
              static_cast<char*>(rig["fibers_i"].data()));
  for (unsigned n = 0; n < rig["light_o"].lanes(); ++n) {
    rig["light_i"].set(n, rig["light_o"].get(n)[0]);
  }
  if (rig["light_o"].get(0)[0] == 0) return "dark";
  omb::Wires wires{};
  for (unsigned n = 0; n < kFibers; ++n) {
    std::copy_n(rig["fibers_o"].get(n).begin(), wires[n].size(), wires[n].begin());
  }
  const Package sent = decode(omb::gather(wires, kLeastFibers, clock).message).package;
  if (kDefaultLayout.valid.set_in(sent.context)) return fmt::format("{:x}", sent.payload.low);
  return field(sent.payload.low, kKindLsb, 2) == 0 ? "idle" : "mark";
}

TEST(Interfaces, AChannelCarriesAPackageAndItsCreditAsDrawn) {
  Rig rig("channel");
  set_up_link(rig);
  std::string sent;
  rig.diagram.add_value("fibers_o, fibers_i", [&] { return sent; });
  for (const char* port : {"rx_valid_o", "rx_package_o", "rx_credit_count_i", "tx_credit_valid_o",
                           "tx_credit_count_o"}) {
    rig.show(port);
  }
  rig.expect_diagram(0, 9, [&](Cycle clock) {
    sent = feed_link(rig, clock, 2, 2);
    rig["rx_credit_count_i"].set(clock >= 6);
  });
}

TEST(Interfaces, ABundleResendsAsDrawn) {
  Rig rig("bundle");
  set_up_link(rig);
  std::string sent;
  rig.diagram.add_value("fibers_o of channel 0", [&] { return sent; });
  for (const char* port : {"uncorrectable_o", "er_o", "dest_er_o", "rx_valid_o", "rx_package_o"}) {
    rig.show(port);
  }
  rig.expect_diagram(2, 18, [&](Cycle clock) {
    sent = feed_link(rig, clock, 2, 3);
    Bus& fibers = rig["fibers_i"];
    if (clock == 4) static_cast<std::uint64_t*>(fibers.data())[0] ^= 3U << kTrainingBits;
  });
}

/// The ports under a heading, each with the size that a column gives it.
std::map<std::string, std::string> documented_ports(const std::string& heading, unsigned column) {
  const std::string all = manual();
  const std::size_t start = all.find("\n## " + heading);
  const std::string section = all.substr(start, all.find("\n## ", start + 1) - start);
  const std::regex row(R"(\n\| `(\w+_n?[io])` \| ([^|]+) \|(?: ([^|]+))? \|)");
  std::map<std::string, std::string> ports;
  for (std::sregex_iterator match(section.begin(), section.end(), row), end; match != end;
       ++match) {
    if (match->str(1 + column) != "-") ports[match->str(1)] = match->str(1 + column);
  }
  return ports;
}

std::map<std::string, std::string> checked_ports(const std::string& block) {
  const std::unique_ptr<Bench> bench = cosim_block(block).make_bench(1);
  std::map<std::string, std::string> ports;
  for (const std::vector<Bus*>& buses : {bench->inputs, bench->outputs}) {
    for (const Bus* bus : buses) {
      const std::string lanes = bus->lanes() == 1 ? "" : fmt::format("{} x ", bus->lanes());
      ports[bus->name()] = lanes + std::to_string(bus->lane_width());
    }
  }
  ports.erase("rst_ni");
  return ports;
}

TEST(Interfaces, TheManualHasEveryPortAtItsWidth) {
  if (kRtlVcs != 4 || kRtlBufferDepth != 32) GTEST_SKIP() << "it gives the default sizes";
  EXPECT_EQ(documented_ports("The codec", 1), checked_ports("secded"));
  EXPECT_EQ(documented_ports("The switch", 1), checked_ports("switch"));
  EXPECT_EQ(documented_ports("The channel", 1), checked_ports("channel"));
  EXPECT_EQ(documented_ports("The channel", 2), checked_ports("bundle"));
}

TEST(Interfaces, TheCoreFileHasTheFileListAndEveryBlock) {
  const YAML::Node core = YAML::LoadFile(STARVP_SOURCE_DIR "/rtl/starvp.core");
  std::ifstream list(STARVP_SOURCE_DIR "/rtl/files.f");
  EXPECT_EQ(core["filesets"]["rtl"]["files"].as<Words>(),
            Words(std::istream_iterator<std::string>(list), {}));
  for (const CosimBlock& block : kCosimBlocks) {
    EXPECT_EQ(core["targets"][block.name]["toplevel"].as<std::string>(),
              make_rtl(block.name, 1)->top);
  }
  const auto name = core["name"].as<std::string>();
  EXPECT_EQ(run_command_line({STARVP_BUILD_DIR "/bin/starvp", "--version"}).out,
            "starvp " + name.substr(name.rfind(':') + 1) + "\n");
}

}  // namespace
}  // namespace star
