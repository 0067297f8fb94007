#include <gtest/gtest.h>

#include "platform/report/list_report.h"
#include "testbench/unit/list_rig.h"

namespace star {
namespace {

constexpr unsigned kMatching = ni_kind(true, true);
constexpr unsigned kNonMatching = ni_kind(false, true);

ptl_ni_limits_t ample_limits() {
  ptl_ni_limits_t limits{};
  limits.max_entries = limits.max_list_size = limits.max_unexpected_headers = 1 << 20;
  return limits;
}

/// A target whose entries each take one value of the match bits.
struct Lists : ListRig {
  explicit Lists(const NicConfig& config = {}, unsigned kind = kMatching)
      : ListRig(config, kind, ample_limits()) {}

  ptl_handle_any_t append(ptl_match_bits_t bits, unsigned options = 0, ptl_pt_index_t pt = 0,
                          ptl_list_t list = PTL_PRIORITY_LIST) {
    ptl_me_t me{buffer.data(), buffer.size(), PTL_CT_NONE, PTL_UID_ANY, options, {}, bits, 0, 0};
    me.options |= PTL_ME_OP_PUT | PTL_ME_EVENT_LINK_DISABLE;
    me.match_id.rank = PTL_RANK_ANY;
    if (list == PTL_OVERFLOW_LIST) me.ignore_bits = ~me.ignore_bits;
    return submit(Opcode::kAppend, {me, nullptr, pt, list}).value;
  }

  /// With bits from 1 up, so that an entry's bits are its depth.
  void fill(unsigned entries, ptl_pt_index_t pt = 0) {
    for (unsigned bits = 1; bits <= entries; ++bits) append(bits, 0, pt);
  }

  void put(ptl_match_bits_t bits, ptl_pt_index_t pt = 0, NodeId from = 1, ptl_size_t length = 0) {
    Transfer transfer;
    transfer.match_bits = bits;
    transfer.pt = pt;
    transfer.length = length;
    send(from, Opcode::kPut, transfer);
  }

  Time latency(ptl_match_bits_t bits) {
    put(bits);
    return run();
  }

  /// The time that each message adds to a stream from two senders.
  Time spacing(ptl_match_bits_t bits, ptl_pt_index_t second_portal = 0) {
    const auto stream = [&](unsigned pairs) {
      for (unsigned i = 0; i < pairs; ++i) {
        put(bits, 0, 1);
        put(bits, second_portal, 2);
      }
      return run();
    };
    return (stream(100) - stream(50)) / 100;
  }
};

TEST(ListTiming, OnePortalMatchesAMessageEveryFourNanoseconds) {
  Lists lists;
  lists.fill(1);
  EXPECT_EQ(lists.spacing(1), 4 * kNanosecond);
}

TEST(ListTiming, CoresServePortalsAtOnceButEachPortalInTurn) {
  for (const unsigned cores : {1, 2}) {
    NicConfig config;
    config.lme.cores = cores;
    Lists lists(config);
    lists.fill(49, 0);
    lists.fill(49, 2);
    EXPECT_EQ(lists.spacing(49, 0), 100 * kNanosecond);
    EXPECT_EQ(lists.spacing(49, 2), 100 * kNanosecond / cores);
  }
}

TEST(ListTiming, AShortWalkOvertakesLongOnesOnlyOnAnotherPortal) {
  Lists lists;
  lists.fill(500, 0);
  lists.fill(2, 2);
  for (int i = 0; i < 8; ++i) lists.put(500, 0, 1);
  for (int i = 0; i < 20; ++i) lists.put(2, 2, 2);
  lists.put(1, 0, 2);
  lists.run();
  std::vector<ptl_match_bits_t> order;
  for (const ptl_event_t& event : lists.take_events(0)) order.push_back(event.match_bits);
  std::vector<ptl_match_bits_t> expected(20, 2);
  expected.insert(expected.end(), 8, 500);
  expected.push_back(1);
  EXPECT_EQ(order, expected);
}

TEST(ListTiming, SpilledEntriesCostFetchesAndAFreedCellIsUsedAgain) {
  NicConfig config;
  config.lme.store_entries = 21;
  config.lme.fetch_entries = 4;
  config.host_bandwidth = 64e9;
  Lists lists(config);
  const ptl_handle_any_t other = lists.append(1, 0, 2);
  lists.fill(30);
  const Time entry = config.lme.entry_time;
  const Time fetch = 2 * config.host_latency;
  EXPECT_EQ(lists.latency(20) - lists.latency(1), 19 * entry);
  EXPECT_EQ(lists.latency(24) - lists.latency(20), 4 * (entry + kNanosecond) + fetch);
  EXPECT_EQ(lists.latency(29) - lists.latency(20), 9 * (entry + kNanosecond) + 3 * fetch);
  lists.ask(Opcode::kUnlink, other);
  lists.append(31);
  EXPECT_EQ(lists.latency(31) - lists.latency(30), entry);
  EXPECT_EQ(lists.statistics().spills, 10U);
}

TEST(ListTiming, TheAssociativeUnitTakesTheSameTimeForAllThatItHolds) {
  NicConfig config;
  config.lme.associative_entries = 64;
  config.lme.associative_time = 7 * kNanosecond;
  Lists lists(config);
  lists.fill(100);
  EXPECT_EQ(lists.latency(64), lists.latency(1));
  EXPECT_EQ(lists.latency(100) - lists.latency(1), 36 * config.lme.entry_time);
  EXPECT_EQ(lists.statistics().associative_hits, 3U);
  EXPECT_EQ(lists.spacing(50), config.lme.start_time + config.lme.associative_time);
}

TEST(ListTiming, TheFastPathNeedsNoCoreUnlessTheMessageIsUnexpected) {
  NicConfig config;
  config.lme.start_time = 50 * kNanosecond;
  config.lme.fast_path_time = 5 * kNanosecond;
  for (const bool fast : {true, false}) {
    config.lme.fast_path = fast;
    Lists lists(config, kNonMatching);
    lists.append(0, 0, 0, PTL_OVERFLOW_LIST);
    EXPECT_EQ(lists.spacing(0), 52 * kNanosecond);
    lists.append(0);
    EXPECT_EQ(lists.spacing(0), (fast ? 5 : 52) * kNanosecond);
    EXPECT_EQ(lists.statistics().fast_path, fast ? 300U : 0U);
  }
}

TEST(ListTiming, TheHostTakesAnInterruptForEachMessageAndWalksOnOneProcessor) {
  NicConfig config;
  config.lme.host_matching = true;
  config.lme.store_entries = 0;
  Lists host(config);
  Lists nic;
  for (Lists* lists : {&host, &nic}) lists->fill(30, 0);
  host.fill(30, 2);
  const Time walk = config.lme.interrupt_time + 30 * config.lme.host_entry_time;
  EXPECT_EQ(host.latency(30) - nic.latency(30), 2 * config.host_latency + walk - 62 * kNanosecond);
  EXPECT_EQ(host.statistics().interrupts, 1U);
  EXPECT_EQ(host.spacing(30, 2), walk);
}

TEST(LongLists, AMatchAmongAHundredThousandEntriesComparesOnlyAFew) {
  constexpr unsigned kEntries = 100000;
  NicConfig config;
  config.lme.store_entries = kEntries;
  Lists lists(config);
  lists.fill(kEntries);
  const Time first = lists.latency(1);
  for (const unsigned depth : {100U, 4321U, kEntries}) {
    const std::uint64_t before = lists.statistics().compared;
    EXPECT_EQ(lists.latency(depth) - first, (depth - 1) * config.lme.entry_time);
    EXPECT_LT(lists.statistics().compared - before, 16U);
  }
}

TEST(LongLists, AnAppendAmongManyHeadersComparesOnlyAFew) {
  constexpr std::uint64_t kHeaders = 5000;
  Lists lists;
  lists.append(0, PTL_ME_EVENT_COMM_DISABLE, 0, PTL_OVERFLOW_LIST);
  for (unsigned bits = 1; bits <= kHeaders; ++bits) lists.latency(bits);
  const std::uint64_t before = lists.statistics().compared;
  for (unsigned bits = kHeaders; bits > 0; --bits) {
    lists.append(bits, PTL_ME_USE_ONCE);
    ASSERT_EQ(lists.take_events(0).at(0).match_bits, bits);
  }
  EXPECT_LT(lists.statistics().compared - before, 16 * kHeaders);
  EXPECT_EQ(lists.statistics().of(ListKind::kUnexpected).total_depth,
            kHeaders * (kHeaders + 1) / 2);
}

TEST(ListResults, GiveLengthsDepthsAndTheKindsOfMessage) {
  Lists lists;
  lists.fill(5);
  lists.append(0, 0, 0, PTL_OVERFLOW_LIST);
  lists.put(2, 0, 1, 512);
  lists.put(3, 0, 1, 513);
  for (const ptl_size_t length : {0, 600, 700}) lists.put(9, 0, 1, length);
  lists.put(1, 1);
  lists.run();
  lists.append(9, PTL_ME_USE_ONCE);
  ListStatistics twice = lists.statistics();
  twice += lists.statistics();
  const Json json = list_json(twice);
  EXPECT_EQ(json["priority"], Json::parse(R"({"greatest_length": 5, "searches": 12,
      "mean_depth": 3.3333333333333335, "greatest_depth": 5})"));
  EXPECT_EQ(json["overflow"]["mean_depth"], 0.75);
  EXPECT_EQ(json["unexpected"]["greatest_length"], 3);
  EXPECT_EQ(json["messages"], Json::parse(R"({"expected": {"short": 2, "long": 2},
      "unexpected": {"short": 2, "long": 4}, "dropped": 2})"));
  EXPECT_EQ(json["requests"], 26);
  EXPECT_EQ(json["flow_control_stops"], 2);
  EXPECT_TRUE(list_json({})["priority"]["mean_depth"].is_null());
}

}  // namespace
}  // namespace star
