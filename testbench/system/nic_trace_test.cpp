#include <algorithm>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/support/waves.h"

namespace star {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsSupersetOf;

const char* const kCases = STARVP_BUILD_DIR "/testbench/portals_cases";
const char* const kExactlyOnce = "bytes_events_and_atomics_come_exactly_once";

class NicTrace : public testing::Test {
 protected:
  /// Also checks that drawing changes no result.
  Vcd trace(const std::string& yaml, const Words& program, const std::string& glob = "*.nic") {
    const CommandResult traced =
        run_platform(yaml, Words{"--vcd", path, "--trace", glob, "--"} + program);
    EXPECT_EQ(traced.status, 0) << traced.err;
    results = traced.json;
    EXPECT_EQ(simulated_part(results),
              simulated_part(run_platform(yaml, Words{"--"} + program).json));
    return through_fst(path);
  }

  const Scratch scratch;
  const std::string path = scratch.path("a.vcd");
  nlohmann::json results;
};

std::vector<Time> starts(const Vcd& vcd, const std::string& signal, const std::string& state) {
  std::vector<Time> times;
  for (const auto& [time, value] : vcd.history(signal)) {
    if (value == state) times.push_back(time);
  }
  return times;
}

std::set<std::string> states(const Vcd& vcd, const std::string& signal) {
  std::set<std::string> seen;
  for (const auto& [time, value] : vcd.history(signal)) seen.insert(value);
  return seen;
}

std::uint64_t last(const Vcd& vcd, const std::string& signal) {
  return std::stoull(vcd.history(signal).rbegin()->second, nullptr, 2);
}

TEST_F(NicTrace, APutPassesEachUnitAtTheTimeThatTheSettingsGive) {
  const Vcd vcd = trace(
      "topology: {kind: pair}\nnic: {command_time: 5 ns, tx_latency: 11 ns, host_latency: 70 ns}",
      {STARVP_BUILD_DIR "/testbench/ping_pong", "1", "block"}, "@(*.nic|node0-node1.ch1)");
  const Time decoded = starts(vcd, "node0.nic.command_queue.opcode", "put").at(0);
  EXPECT_THAT(starts(vcd, "node0.nic.from_host.carries", "idle"), Contains(decoded - 70'000));
  EXPECT_THAT(starts(vcd, "node0.nic.command_queue.opcode", "idle"), Contains(decoded + 5'000));
  const Time sent = decoded + 16'000;
  EXPECT_THAT(starts(vcd, "node0.nic.tx.kind", "put"), ElementsAre(sent));
  EXPECT_EQ(last(vcd, "node0.nic.tx.peer"), 1U);
  EXPECT_EQ(last(vcd, "node0.nic.tx.length"), 8U);
  EXPECT_EQ(vcd.rises("node0-node1.ch1.context_generator.valid").at(0), sent / kClockPeriod + 1);

  const Time received = starts(vcd, "node1.nic.rx.kind", "put").at(0);
  EXPECT_GT(received, sent);
  EXPECT_THAT(starts(vcd, "node1.nic.lme.fast_path.job", "message"), ElementsAre(received));
  EXPECT_THAT(starts(vcd, "node1.nic.to_host.carries", "write"), ElementsAre(received + 1'000));
  EXPECT_GT(starts(vcd, "node1.nic.events.type", "put").at(0), received + 1'000);
  EXPECT_EQ(last(vcd, "node1.nic.events.length"), 8U);
  EXPECT_THAT(states(vcd, "node1.nic.lme.core0.job"), ElementsAre("command", "idle"));
}

TEST_F(NicTrace, ShowsAtomicsTriggersAndCounts) {
  const Vcd vcd = trace("topology: {kind: pair}", {STARVP_BUILD_DIR "/examples/allreduce"});
  EXPECT_THAT(states(vcd, "node0.nic.command_queue.opcode"),
              IsSupersetOf({"ni_init", "ct_alloc", "append", "triggered"}));
  EXPECT_THAT(states(vcd, "node0.nic.atomic_unit.operation"), Contains("sum"));
  EXPECT_GT(states(vcd, "node0.nic.counters.triggers_waiting").size(), 1U);
  EXPECT_EQ(last(vcd, "node0.nic.counters.triggers_waiting"), 0U);
  EXPECT_GT(last(vcd, "node0.nic.counters.success"), 0U);
}

TEST_F(NicTrace, ShowsPacketsThatFailTheirCrc) {
  const Vcd vcd = trace("topology: {kind: pair}\nlink: {ber: 2e-3}", {kCases, kExactlyOnce});
  ASSERT_GT(results["nic"]["crc_errors"], 0);
  std::set<std::string> seen = states(vcd, "node0.nic.rx.kind");
  seen.merge(states(vcd, "node1.nic.rx.kind"));
  EXPECT_THAT(seen, IsSupersetOf({"bad_crc", "data", "nic_ack", "nic_nack", "put"}));
}

TEST_F(NicTrace, RanksOfOneNodeAndAHostThatMatchesShowToo) {
  const Vcd vcd =
      trace("topology: {kind: pair}\nhost: {ranks_per_node: 2}\nnic: {host_matching: true}",
            {STARVP_BUILD_DIR "/examples/ring"});
  EXPECT_THAT(states(vcd, "node0.nic.command_queue.process"), ElementsAre("0", "1"));
  EXPECT_THAT(states(vcd, "node0.nic.lme.host.job"), Contains("message"));
  EXPECT_EQ(last(vcd, "node0.nic.tx.count") + last(vcd, "node1.nic.tx.count"),
            last(vcd, "node0.nic.rx.count") + last(vcd, "node1.nic.rx.count"));
}

}  // namespace
}  // namespace star
