// Programs on NICs whose network fails, or whose settings are not the usual ones.

#include <string>

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "testbench/support/command.h"

namespace star {
namespace {

using testing::HasSubstr;

const char* const kExactlyOnce = "bytes_events_and_atomics_come_exactly_once";
const char* const kManyPuts = "more_packets_than_their_numbers_can_count_keep_their_order";

CommandResult run_case(const std::string& name, int nodes, const std::string& more = "") {
  const std::string topology =
      nodes == 2 ? "kind: pair" : fmt::format("kind: binary_tree, nodes: {}", nodes);
  return run_platform("topology: {" + topology + "}\n" + more,
                      {"--", STARVP_BUILD_DIR "/testbench/portals_cases", name});
}

/// Gives the results.
nlohmann::json expect_success(const CommandResult& result) {
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(result.json["messages"]["delivered"], result.json["messages"]["sent"]);
  return result.json;
}

TEST(EndToEnd, StripingAloneSetsOffNoResend) {
  const nlohmann::json nic =
      expect_success(run_case(kExactlyOnce, 8, "traffic: {load: 0.2, duration: 50 us}"))["nic"];
  EXPECT_EQ(nic["retransmits"], 0);
  EXPECT_EQ(nic["nacks"], 0);
}

TEST(EndToEnd, TimeoutsOnALosslessNetworkSetOffNoResend) {
  const nlohmann::json nic = expect_success(run_case(
      kExactlyOnce, 4,
      "link: {data_channels: 1}\nnic: {retransmit_timeout: 1 ns, ack_delay: 10 ns}"))["nic"];
  EXPECT_GT(nic["timeouts"], 0);
  EXPECT_EQ(nic["retransmits"], 0);
}

TEST(EndToEnd, ABusyPeerIsNotTakenForALostOne) {
  const nlohmann::json nic = expect_success(
      run_case(kExactlyOnce, 4, "nic: {lme_start_time: 1 ms, peer_timeout: 100 us}"))["nic"];
  EXPECT_GT(nic["timeouts"], 0);
  EXPECT_EQ(nic["channels_avoided"], 0);
}

TEST(EndToEnd, MendsWhatSecdedMissesAtABitErrorRateOfOneInAThousand) {
  for (int seed = 1; seed <= 3; ++seed) {
    const nlohmann::json nic = expect_success(
        run_case(kExactlyOnce, 4,
                 fmt::format("seed: {}\nlink: {{ber: 1e-3, data_channels: 4}}", seed)))["nic"];
    EXPECT_GT(nic["crc_errors"], 0);
    EXPECT_GT(nic["nacks"], 0);
  }
}

TEST(EndToEnd, MovesOffChannelsThatAreCutInMidTransfer) {
  std::string faults = "faults:\n";
  for (int channel = 0; channel < 15; ++channel) {
    faults += fmt::format("  - {{at: {} ns, from: router1, to: router0, channel: {}, kind: cut}}\n",
                          3500 + 300 * channel, channel);
  }
  const nlohmann::json results = expect_success(run_case(kExactlyOnce, 4, faults));
  EXPECT_GT(results["router"]["dead_output"], 0);
  EXPECT_GE(results["nic"]["channels_avoided"], 14);
}

TEST(EndToEnd, SequenceNumbersWrapAmongResends) {
  const nlohmann::json nic =
      expect_success(run_case(kManyPuts, 2, "link: {ber: 1e-3, data_channels: 1}"))["nic"];
  EXPECT_GT(nic["packets"], 65'536);
  EXPECT_GT(nic["retransmits"], 0);
}

TEST(EndToEnd, APeerWithNoPathIsUndeliverableFromAnyMomentOn) {
  for (int at = 9'800; at < 12'000; at += 300) {
    const CommandResult result = run_case(
        "transfers_end_one_way_or_the_other", 2,
        fmt::format("faults: [{{at: {} ns, from: node1, to: node0, channel: all, kind: cut}}]",
                    at));
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out, testing::ContainsRegex("^[1-3] undeliverable\n3 undeliverable\n$"))
        << at;
    EXPECT_THAT(result.err, HasSubstr("peers that a NIC gave up as unreachable"));
    EXPECT_THAT(result.err, testing::Not(HasSubstr("waits"))) << at;
  }
}

TEST(EndToEnd, TheSmallestWindowAndPacketsWork) {
  expect_success(
      run_case("an_atomic_combines_a_vector_and_says_how", 2,
               "nic: {window: 1, packet_payload: 16 B, tx_buffers: 1, command_slots: 1}"));
}

TEST(NicUnits, OneRankSendsAtLeast220MillionMessagesASecond) {
  EXPECT_GE(std::stoi(run_case(kManyPuts, 2).out), 220);
}

TEST(NicUnits, AShortCommandQueueSlowsItsRankAndLosesNothing) {
  const CommandResult result = run_case(kManyPuts, 2, "nic: {command_slots: 4}");
  EXPECT_GT(expect_success(result)["nic"]["command_stalls"], 0);
  // Each slot is held for the crossing of the host link, 100 ns.
  EXPECT_LE(std::stoi(result.out), 40);
}

TEST(NicUnits, AnUpsetIsCorrectedOrFailsTheRun) {
  const auto run = [](const std::string& memory, const std::string& bits) {
    return run_case(
        kManyPuts, 2,
        fmt::format("nic: {{upsets: [{{at: 50 us, node: node{}, memory: {}, bits: [{}]}}]}}",
                    memory == "ram" ? 1 : 0, memory, bits));
  };
  for (const char* memory : {"ram", "routes"})
    EXPECT_EQ(expect_success(run(memory, "0"))["nic"]["upsets_corrected"], 1);
  for (const auto& [memory, bits] :
       {std::pair("ram", "0, 1"), {"routes", "0, 1"}, {"dma_table", "0"}}) {
    const CommandResult result = run(memory, bits);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("could not be corrected: 1"));
    EXPECT_THAT(result.err, testing::ContainsRegex("failure is 1|rank 1 waits in PtlCTWait"));
  }
  EXPECT_THAT(run("dma_table", "0, 1").err, HasSubstr("that its check missed: 1"));
}

TEST(NicUnits, ScrubbingKeepsTwoUpsetsApart) {
  for (const bool scrubs : {true, false}) {
    const CommandResult result = run_case("a_counter_counts_on_after_a_rest", 2,
                                          fmt::format(R"(nic:
  scrub_interval: {}
  upsets: [{{at: 10 us, node: node0, memory: ram, bits: [3]}}, {{at: 30 us, node: node0, memory: ram, bits: [4]}}])",
                                                      scrubs ? "20 us" : "1 ms"));
    EXPECT_EQ(result.status, scrubs ? 0 : 1);
    EXPECT_EQ(result.json["nic"]["upsets_corrected"], scrubs ? 2 : 0);
  }
}

TEST(NicUnits, SeveralRanksShareANode) {
  const CommandResult result = run_case(kExactlyOnce, 2, "host: {ranks_per_node: 3}");
  EXPECT_EQ(expect_success(result)["nic"]["atomics"], 6 * 12 * 21);
}

TEST(NicUnits, RendezvousSendsOnlyWhatTheTargetHasRoomFor) {
  const nlohmann::json nic =
      expect_success(run_case("a_long_put_is_pulled_and_stays_ahead_of_a_short_one", 2,
                              "nic: {eager_limit: 1 KiB}"))["nic"];
  EXPECT_EQ(nic["rendezvous"], 2);
  EXPECT_EQ(nic["bytes_read"], 1024 + 200'000);
}

TEST(NicUnits, MissesAndPageFaultsCostTimeAndRepeatExactly) {
  const auto run = [](const std::string& paging) {
    return simulated_part(expect_success(
        run_case(kExactlyOnce, 2, "nic: {page_size: 4 KiB, paging: " + paging + "}")));
  };
  const nlohmann::json registered = run("registered");
  const nlohmann::json cached = run("cached");
  const nlohmann::json small = run("cached, translation_entries: 8");
  const nlohmann::json on_demand = run("on_demand");
  EXPECT_EQ(registered["nic"]["translation_misses"], 0);
  EXPECT_EQ(cached["nic"]["page_faults"], 0);
  EXPECT_GT(small["nic"]["translation_misses"], cached["nic"]["translation_misses"]);
  EXPECT_EQ(on_demand["nic"]["page_faults"], cached["nic"]["translation_misses"]);
  EXPECT_GT(cached["simulated_ns"], registered["simulated_ns"]);
  EXPECT_GT(on_demand["simulated_ns"], cached["simulated_ns"]);
  EXPECT_EQ(run("on_demand"), on_demand);
}

}  // namespace
}  // namespace star
