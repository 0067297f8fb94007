#include "testbench/unit/list_oracle.h"

#include <set>
#include <string>
#include <tuple>

#include <gtest/gtest.h>

#include "star/support/random.h"

#include "testbench/unit/list_rig.h"

namespace star {
namespace {

using Fields = std::array<std::uint64_t, 16>;

std::vector<Fields> fields_of(const std::vector<ptl_event_t>& events, bool in_order) {
  std::vector<Fields> all;
  all.reserve(events.size());
  for (const ptl_event_t& e : events) {
    all.push_back({e.type, e.ni_fail_type, address_of(e.user_ptr), e.pt_index, address_of(e.start),
                   e.rlength, e.mlength, e.remote_offset, e.match_bits, e.hdr_data, e.uid,
                   e.initiator.phys.nid, e.initiator.phys.pid, e.ptl_list, e.atomic_operation,
                   e.atomic_type});
  }
  if (!in_order) std::sort(all.begin(), all.end());
  return all;
}

NicConfig timing(const std::string& mode) {
  NicConfig config;
  config.lme.fetch_entries = 1;  // So that fetches count the spilled members walked.
  if (mode == "OneCore") config.lme.cores = 1;
  if (mode == "OneCore") config.lme.fast_path = false;
  if (mode == "Spilling" || mode == "Associative") config.lme.store_entries = 30;
  if (mode == "Associative") config.lme.associative_entries = 10;
  config.lme.host_matching = mode == "HostMatching";
  return config;
}

ptl_ni_limits_t small_limits() {
  ptl_ni_limits_t limits{};
  limits.max_entries = 150;
  limits.max_list_size = 60;
  limits.max_unexpected_headers = 50;
  return limits;
}

/// The chance of each operation, if none before it is chosen. What is left is messages.
struct Phase {
  double priority;
  double overflow;
  double unlink;
  double search;
  double wild;  ///< The chance that an overflow entry has ignore bits.
};

/// In turn: entries pile up, are used, are unlinked; headers pile up, and are taken.
constexpr std::array<Phase, 5> kPhases = {{{0.5, 0.7, 0.05, 0.1, 0.05},
                                           {0.2, 0.2, 0.1, 0.1, 0.3},
                                           {0, 0, 0.9, 0.3, 0},
                                           {0, 0.4, 0.1, 0.2, 0.9},
                                           {0.3, 0.05, 0.3, 0.8, 0.9}}};

/// Gives a NIC and the oracle the same random operations. `--gtest_random_seed` picks others.
class ListsAndOracle : public testing::TestWithParam<std::tuple<unsigned, std::string>> {
 protected:
  template <typename T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[random.below(choices.size())];
  }

  /// Most go to two portals, whose lists get long.
  ptl_pt_index_t some_portal() { return random.below(random.chance(0.9) ? 2 : ListRig::kPortals); }
  ptl_match_bits_t some_bits() { return random.below(8) | std::uint64_t{random.below(2)} << 63; }

  EntryArguments some_entry(std::uint8_t list_or_search, double wild) {
    ptl_me_t me{};
    me.start = &rig.buffer[random.below(64)];
    me.length = one_of({0, 16, 100, 1000, 2000});
    me.ct_handle = rig.counter;
    me.uid = random.chance(0.9) ? PTL_UID_ANY : ListRig::uid_of(1);
    const unsigned legal =
        is_matching(kind) ? PTL_ME_APPEND_OPTIONS_MASK : PTL_LE_APPEND_OPTIONS_MASK;
    for (unsigned option = 1; option <= legal; option <<= 1) {
      const bool usual = has(option, PTL_ME_OP_PUT | PTL_ME_OP_GET | PTL_ME_USE_ONCE);
      if (option != PTL_IOVEC && random.chance(usual ? 0.9 : 0.25)) me.options |= option;
    }
    if (is_matching(kind)) {
      if (random.chance(0.2)) me.options |= PTL_ME_MANAGE_LOCAL | PTL_ME_LOCAL_INC_UH_RLENGTH;
      me.match_id = rig.id_of(1 + random.below(2));
      if (random.chance(0.5)) me.match_id.phys.nid = is_logical(kind) ? PTL_RANK_ANY : PTL_NID_ANY;
      if (random.chance(0.5)) me.match_id.phys.pid = one_of({PTL_PID_ANY, PTL_PID_ANY, 9U});
      me.match_bits = some_bits();
      if (random.chance(wild)) me.ignore_bits = random.chance(0.5) ? some_bits() : ~0ULL;
      me.min_free = one_of({0, 16, 50, 900});
    }
    if (random.chance(0.2)) me.options &= ~PTL_ME_USE_ONCE;
    return {me, pointer_to(++serial), some_portal(), list_or_search};
  }

  void append(ptl_list_t list, double wild) {
    const EntryArguments entry = some_entry(list, wild);
    const Outcome outcome = rig.submit(Opcode::kAppend, entry);
    ASSERT_EQ(outcome.status, oracle.append(entry));
    if (outcome.status == PTL_OK) appended.emplace_back(outcome.value, entry);
  }

  void search() {
    const EntryArguments entry = some_entry(random.chance(0.3), 0.2);
    ASSERT_EQ(rig.submit(Opcode::kSearch, entry).status, PTL_OK);
    oracle.search(entry);
  }

  /// Up to the first that was still linked.
  void unlink() {
    for (int status = PTL_ARG_INVALID; status == PTL_ARG_INVALID && !appended.empty();) {
      const auto chosen = appended.begin() + random.below(appended.size());
      status = oracle.unlink(chosen->second);
      ASSERT_EQ(rig.ask(Opcode::kUnlink, chosen->first).status, status);
      if (status != PTL_IN_USE && random.chance(0.9)) appended.erase(chosen);
      unlinks_seen.insert(status);
    }
  }

  void switch_portal(ptl_pt_index_t pt, bool on) {
    Command command;
    command.index = pt;
    ASSERT_EQ(rig.ask(on ? Opcode::kPtEnable : Opcode::kPtDisable, rig.ni(), command).status,
              PTL_OK);
    oracle.portals[pt].enabled = on;
  }

  /// Adds the event that the sender should get, if any.
  void send(NodeId from, std::vector<ptl_event_t>& responses) {
    const auto [opcode, type] = one_of<std::pair<Opcode, ptl_event_kind_t>>(
        {{Opcode::kPut, PTL_EVENT_PUT},
         {Opcode::kGet, PTL_EVENT_GET},
         {Opcode::kAtomic, PTL_EVENT_ATOMIC},
         {Opcode::kFetchAtomic, PTL_EVENT_FETCH_ATOMIC}});
    ListOracle::Message message{
        {}, opcode != Opcode::kGet, opcode == Opcode::kGet || fetches(opcode)};
    Transfer transfer;
    ptl_event_t& asked = message.asked;
    asked.type = type;
    asked.initiator = rig.id_of(from);
    asked.uid = ListRig::uid_of(from);
    asked.pt_index = transfer.pt = random.chance(0.01) ? ListRig::kPortals : some_portal();
    asked.match_bits = transfer.match_bits = is_matching(kind) ? some_bits() : 0;
    asked.rlength = transfer.length = one_of({0, 8, 16, 50, 84, type <= PTL_EVENT_PUT ? 1100 : 1});
    asked.remote_offset = transfer.remote_offset = one_of({0, 0, 16, 120});
    transfer.user_ptr = pointer_to(++serial);
    if (message.writes) asked.hdr_data = transfer.hdr_data = serial;
    if (type >= PTL_EVENT_ATOMIC) {
      asked.atomic_operation = transfer.atomic_operation = PTL_SUM;
      asked.atomic_type = transfer.atomic_type = PTL_UINT8_T;
    }
    if (!message.reads) transfer.ack_req = PTL_ACK_REQ;
    rig.send(from, opcode, transfer);

    const ListOracle::Answer answer = oracle.arrive(message);
    failures_seen.insert(answer.failure);
    if (answer.silent && !message.reads) return;
    ptl_event_t& response = responses.emplace_back();
    response.type = message.reads ? PTL_EVENT_REPLY : PTL_EVENT_ACK;
    response.ni_fail_type = answer.failure;
    response.user_ptr = transfer.user_ptr;
    response.mlength = answer.event.mlength;
    response.remote_offset = answer.event.remote_offset;
    response.ptl_list = answer.event.ptl_list;
  }

  void burst(unsigned messages) {
    const NodeId from = 1 + random.below(2);
    std::vector<ptl_event_t> responses;
    for (unsigned i = 0; i < messages; ++i) send(from, responses);
    rig.run();
    ASSERT_EQ(fields_of(rig.take_events(from), false), fields_of(responses, false));
  }

  void step(const Phase& phase) {
    bool in_order = true;
    if (random.chance(phase.priority)) {
      append(PTL_PRIORITY_LIST, 0.05);
    } else if (random.chance(phase.overflow)) {
      append(PTL_OVERFLOW_LIST, phase.wild);
    } else if (random.chance(phase.unlink)) {
      unlink();
    } else if (random.chance(phase.search)) {
      search();
    } else {
      const bool on = random.chance(0.95);
      switch_portal(some_portal(), on);
      // Messages that are in progress together may finish in any order.
      in_order = random.chance(0.6);
      burst(in_order ? 1 : 2 + random.below(4));
    }
    for (const ptl_event_t& event : oracle.events) events_seen.insert(event.type);
    ASSERT_EQ(fields_of(rig.take_events(0), in_order),
              fields_of(std::exchange(oracle.events, {}), in_order));
    ASSERT_EQ(rig.count.success, oracle.count.success);
    ASSERT_EQ(rig.count.failure, oracle.count.failure);
  }

  void compare_statistics() {
    const auto figures = [](const ListStatistics& statistics) {
      std::vector<std::uint64_t> all = {statistics.spills, statistics.fetches};
      for (const ListCounts& list : statistics.lists) {
        all.insert(all.end(), {list.greatest_length, list.total_depth});
      }
      return all;
    };
    ASSERT_EQ(figures(rig.statistics()), figures(oracle.statistics));
  }

  const unsigned kind = std::get<0>(GetParam());
  const NicConfig config = timing(std::get<1>(GetParam()));
  const int seed = GTEST_FLAG_GET(random_seed);
  RandomStream random{static_cast<std::uint64_t>(seed),
                      std::get<1>(GetParam()) + std::to_string(kind)};
  ListRig rig{config, kind, small_limits()};
  ListOracle oracle{kind, small_limits(), config.lme.store_entries};
  std::vector<std::pair<ptl_handle_any_t, EntryArguments>> appended;
  std::uint64_t serial = 0;
  std::set<int> events_seen;
  std::set<int> failures_seen;
  std::set<int> unlinks_seen;
};

TEST_P(ListsAndOracle, Agree) {
  for (ptl_pt_index_t pt = 0; pt < ListRig::kPortals; ++pt) oracle.portals[pt] = {pt % 2 == 1};
  for (unsigned number = 0; number < 18000; ++number) {
    step(kPhases[number / 150 % kPhases.size()]);
    compare_statistics();
    ASSERT_FALSE(HasFailure()) << "seed " << seed << ", step " << number;
  }
  Command command;
  for (command.index = 0; command.index < oracle.status.size(); ++command.index) {
    EXPECT_EQ(rig.ask(Opcode::kNiStatus, rig.ni(), command).value, oracle.status[command.index]);
  }
  // The sequence was worth running: it met every outcome, and lists that get an index.
  EXPECT_EQ(events_seen.size(), 13U);
  EXPECT_EQ(failures_seen.size(), 5U);
  EXPECT_EQ(unlinks_seen.size(), 3U);
  for (const ListCounts& list : rig.statistics().lists)
    EXPECT_GT(list.greatest_depth, is_matching(kind) ? 16U : 0U);
}

INSTANTIATE_TEST_SUITE_P(, ListsAndOracle,
                         testing::Combine(testing::Range(0U, kNiKinds),
                                          testing::Values("Default", "OneCore", "Spilling",
                                                          "Associative", "HostMatching")),
                         [](const auto& test) {
                           const unsigned kind = std::get<0>(test.param);
                           return std::string(is_matching(kind) ? "Matching" : "NonMatching") +
                                  (is_logical(kind) ? "Logical" : "Physical") +
                                  std::get<1>(test.param);
                         });

}  // namespace
}  // namespace star
