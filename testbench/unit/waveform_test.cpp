#include <sstream>
#include <stdexcept>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "star/trace/fabric_tracer.h"

#include "testbench/support/vcd.h"
#include "testbench/unit/fabric_rig.h"

namespace star {
namespace {

using testing::ElementsAre;

TEST(Waveform, OrdersChangesAndJoinsPulses) {
  std::ostringstream out;
  Waveform waveform(out, {});
  const auto valid = waveform.declare("b.x.valid", 1);
  const auto wide = waveform.declare("a.wide", 200);
  waveform.declare("b.x.other", 1);
  waveform.start();
  for (const Time at : {6000, 5000, 9000}) waveform.pulse(valid, at);
  waveform.set(wide, 3000, Waveform::Value{1, 0, 0, 0x80});
  waveform.set(wide, 1000, 5);
  waveform.finish(20'000);

  const Vcd vcd(out.str());
  EXPECT_THAT(vcd.rises("b.x.valid"), ElementsAre(5, 9));
  EXPECT_EQ(vcd.number("b.x.valid", 6), 1U);
  EXPECT_EQ(vcd.number("b.x.valid", 7), 0U);
  EXPECT_EQ(vcd.number("a.wide", 2), 5U);
  EXPECT_EQ(vcd.bits("a.wide", 3), "1" + std::string(198, '0') + "1");
  EXPECT_EQ(out.str().find("module x"), out.str().rfind("module x"));
}

TEST(Waveform, KeepsWhatTheGlobsSelectAndRefusesOneThatSelectsNothing) {
  std::ostringstream out;
  Waveform waveform(out, {"starvp.router1", "*.er", "typo"});
  EXPECT_TRUE(waveform.declare("router1.ch0.grant", 1));
  EXPECT_FALSE(waveform.declare("router12.ch0.grant", 1));
  EXPECT_TRUE(waveform.declare("link.ch0.er", 1));
  EXPECT_THROW(waveform.start(), std::invalid_argument);
}

/// Sends one message from node 0 to node 1, in clock 10.
struct OneMessage : Endpoint {
  bool waiting(Lane /*lane*/, Cycle /*now*/) const override { return false; }
  bool take(Lane /*lane*/, unsigned vc, Cycle /*now*/, Package& package) override {
    package = ContextGenerator(kDefaultLayout, 1, vc).build({0xcafe, 0});
    return true;
  }
  bool receive(Lane /*lane*/, const Package& /*package*/, Cycle now) override {
    arrived = now;
    return true;
  }
  Cycle arrived = 0;
};

TEST(FabricTracer, FollowsAMessageThroughAResendAndASwitch) {
  FabricConfig config = small_fabric(make_binary_tree(2), 2);
  add_flip(config, 12, "node0-router0", 0, {0, 1});
  Fabric fabric(config);
  OneMessage endpoint;
  fabric.nodes().attach(endpoint, 0, 1);
  fabric.nodes().wake(0, 10);
  std::ostringstream out;
  Waveform waveform(out, {});
  Probes probes(fabric);
  const FabricTracer tracer(probes, waveform);
  waveform.start();
  fabric.advance_to(200);
  waveform.finish(0);

  const Vcd vcd(out.str());
  const std::string up = "node0-router0.ch0.";
  const std::vector<std::pair<std::string, std::vector<Cycle>>> path = {
      {up + "context_generator.valid", {10}},
      {up + "resend_queue.write", {11}},
      {up + "omb.valid", {12, 44}},
      {up + "fiber.hit", {12}},
      {up + "edc_pipe.uncorrectable", {22}},
      {up + "incoming_selector.er", {24}},
      {"router0-node0.task.outgoing_selector.source_error", {25, 57}},
      {up + "outgoing_selector.dest_er", {42}},
      {up + "outgoing_selector.marker", {42}},
      {up + "resend_queue.replay", {43}},
      {up + "edc_pipe.valid", {54}},
      {up + "incoming_selector.valid", {58}},
      {"router0.ch0.switch.in0_node0.valid", {58}},
      {"router0.ch0.switch.out1_node1.grant", {59}},
      {"router0.ch0.switch.out1_node1.valid", {60}},
      {"router0-node1.ch0.omb.valid", {61}},
      {"router0-node1.ch0.incoming_selector.valid", {75}}};
  for (const auto& [name, cycles] : path) {
    EXPECT_EQ(vcd.rises(name), cycles) << name;
    if (name.substr(name.size() - 5) != "valid") continue;
    EXPECT_EQ(vcd.number(name.substr(0, name.size() - 5) + "payload", cycles.back()), 0xcafeU)
        << name;
  }
  EXPECT_EQ(endpoint.arrived, 75U);
  EXPECT_EQ(vcd.number(up + "fiber.flipped_bits", 12), 3U);
  EXPECT_EQ(vcd.number(up + "resend_queue.occupancy", 60), 1U);
  EXPECT_EQ(vcd.number(up + "resend_queue.occupancy", 72), 0U);
  EXPECT_EQ(vcd.number(up + "credits.vc0", 70), 28U);
  EXPECT_EQ(vcd.number(up + "credits.vc0", 71), 29U);
}

}  // namespace
}  // namespace star
