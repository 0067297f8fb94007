#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "star/nic/command.h"
#include "star/nic/list_statistics.h"

namespace star {

/// Portals' rules for a target, with no time and no index. It shares no logic with the NIC.
class ListOracle {
 public:
  struct Message {
    ptl_event_t asked{};  ///< Its event at the target, as far as the sender decides that.
    bool writes = false;
    bool reads = false;
  };

  struct Answer {
    ptl_ni_fail_t failure = PTL_NI_OK;
    ptl_event_t event{};
    bool silent = false;  ///< The entry sends no acknowledgements.
  };

  struct Portal {
    bool flow_control = false;
    bool enabled = true;
  };

  ListOracle(unsigned ni_kind, const ptl_ni_limits_t& limits, std::size_t store)
      : kind_(ni_kind), limits_(limits), store_(store) {}

  int append(const EntryArguments& arguments) {
    const auto entry = std::make_shared<Item>(Item{arguments});
    Items& list = lists_[arguments.pt][arguments.list_or_search];
    if (static_cast<int>(members(0) + members(1)) == limits_.max_entries) return PTL_NO_SPACE;
    if (static_cast<int>(list.size()) == limits_.max_list_size) return PTL_LIST_TOO_LONG;
    if (arguments.list_or_search == PTL_OVERFLOW_LIST || !scan(*entry, true, true).used_up) {
      enlist(arguments.list_or_search, entry);
      if (!entry->has(PTL_ME_EVENT_LINK_DISABLE)) post(*entry, PTL_EVENT_LINK);
    }
    return PTL_OK;
  }

  void search(const EntryArguments& arguments) {
    Item entry{arguments};
    const bool found = scan(entry, arguments.list_or_search == PTL_SEARCH_DELETE, false).found;
    if (!found) post(entry, PTL_EVENT_SEARCH, PTL_NI_NO_MATCH);
    if (entry.has(PTL_ME_EVENT_CT_OVERFLOW) && (!found || !entry.has(PTL_ME_USE_ONCE))) {
      ++count.failure;
    }
  }

  /// An entry goes by its user pointer.
  int unlink(const EntryArguments& arguments) {
    Items& list = lists_[arguments.pt][arguments.list_or_search];
    const auto found = std::find_if(list.begin(), list.end(), [&](const auto& entry) {
      return entry->arguments.user_ptr == arguments.user_ptr;
    });
    if (found == list.end()) return PTL_ARG_INVALID;
    if ((*found)->headers != 0) return PTL_IN_USE;
    list.erase(found);
    return PTL_OK;
  }

  Answer arrive(const Message& message) {
    const ptl_pt_index_t pt = message.asked.pt_index;
    if (portals.count(pt) == 0) return refuse(PTL_NI_DROPPED);
    if (!portals[pt].enabled) return refuse(PTL_NI_PT_DISABLED);
    for (const ptl_list_t kind : {PTL_PRIORITY_LIST, PTL_OVERFLOW_LIST}) {
      for (const std::shared_ptr<Item>& entry : lists_[pt][kind]) {
        pass(kind, *entry);
        if (matches(*entry, message.asked)) return deliver(std::shared_ptr(entry), message);
      }
    }
    return run_out(pt, true);
  }

  std::map<ptl_pt_index_t, Portal> portals;
  std::vector<ptl_event_t> events;
  ptl_ct_event_t count{};
  std::array<std::uint64_t, 3> status{};
  ListStatistics statistics;  ///< Only lengths, total depths, spills and fetches.

 private:
  /// An entry, or a header with the entry that holds its data.
  struct Item {
    EntryArguments arguments{};
    ptl_size_t cursor = 0;
    int headers = 0;
    bool unlinked = false;
    bool spilled = false;
    ptl_event_t header{};
    std::shared_ptr<Item> holder{};

    bool has(unsigned option) const { return (arguments.me.options & option) != 0; }
    ptl_size_t offset(const ptl_event_t& asked) const {
      return has(PTL_ME_MANAGE_LOCAL) ? cursor : asked.remote_offset;
    }
    bool below_min_free() const { return arguments.me.length - cursor < arguments.me.min_free; }
  };
  using Items = std::vector<std::shared_ptr<Item>>;
  struct Scanned {
    bool found = false;
    bool used_up = false;
  };
  static constexpr unsigned kHeaders = 2;

  bool matches(const Item& entry, const ptl_event_t& asked) const {
    const ptl_me_t& me = entry.arguments.me;
    if (!is_matching(kind_)) return true;
    if ((asked.match_bits | me.ignore_bits) != (me.match_bits | me.ignore_bits)) return false;
    if (entry.has(PTL_ME_NO_TRUNCATE) && entry.offset(asked) + asked.rlength > me.length) {
      return false;
    }
    if (is_logical(kind_)) {
      return me.match_id.rank == PTL_RANK_ANY || me.match_id.rank == asked.initiator.rank;
    }
    const auto [nid, pid] = me.match_id.phys;
    return (nid == PTL_NID_ANY || nid == asked.initiator.phys.nid) &&
           (pid == PTL_PID_ANY || pid == asked.initiator.phys.pid);
  }

  Answer deliver(const std::shared_ptr<Item>& entry, const Message& message) {
    const auto& [me, user_ptr, pt, list] = entry->arguments;
    ptl_event_t event = message.asked;
    if (me.uid != PTL_UID_ANY && me.uid != event.uid) return refuse(PTL_NI_PERM_VIOLATION, 1);
    if ((message.writes && !entry->has(PTL_ME_OP_PUT)) ||
        (message.reads && !entry->has(PTL_ME_OP_GET))) {
      return refuse(PTL_NI_OP_VIOLATION, 2);
    }
    const bool header = list == PTL_OVERFLOW_LIST && !entry->has(PTL_ME_UNEXPECTED_HDR_DISABLE);
    if (header && static_cast<int>(members(kHeaders)) == limits_.max_unexpected_headers) {
      return run_out(pt, !entry->has(PTL_ME_EVENT_FLOWCTRL_DISABLE));
    }
    const ptl_size_t offset = entry->offset(event);
    event.start = pointer_to(address_of(me.start) + offset);
    event.mlength = offset > me.length ? 0 : std::min(event.rlength, me.length - offset);
    event.ptl_list = list;
    if (header) {
      enlist(kHeaders,
             std::make_shared<Item>(Item{entry->arguments, 0, 0, false, false, event, entry}));
      ++entry->headers;
    }
    report(*entry, event, PTL_ME_EVENT_COMM_DISABLE, PTL_ME_EVENT_CT_COMM);
    if (entry->has(PTL_ME_MANAGE_LOCAL)) entry->cursor += event.mlength;
    if (entry->has(PTL_ME_USE_ONCE) ||
        (entry->has(PTL_ME_MANAGE_LOCAL) && entry->below_min_free())) {
      Items& others = lists_[pt][list];
      others.erase(std::find(others.begin(), others.end(), entry));
      entry->unlinked = true;
      post_unlinking(*entry, PTL_EVENT_AUTO_UNLINK);
      if (list == PTL_OVERFLOW_LIST) free_if_done(*entry);
    }
    event.remote_offset = offset;
    return {PTL_NI_OK, event, entry->has(PTL_ME_ACK_DISABLE)};
  }

  Scanned scan(Item& entry, bool take, bool appending) {
    Items& headers = lists_[entry.arguments.pt][kHeaders];
    Scanned scanned;
    for (const std::shared_ptr<Item>& item : Items(headers)) {
      pass(kHeaders, *item);
      if (!matches(entry, item->header)) continue;
      ptl_event_t event = item->header;
      // Each overflow event follows its plain one in the enumeration.
      event.type = take ? event.type + 1 : PTL_EVENT_SEARCH;
      report(entry, event, take ? PTL_ME_EVENT_OVER_DISABLE : PTL_ME_EVENT_COMM_DISABLE,
             PTL_ME_EVENT_CT_OVERFLOW);
      scanned = {true, entry.has(PTL_ME_USE_ONCE)};
      if (entry.has(PTL_ME_MANAGE_LOCAL) && entry.has(PTL_ME_LOCAL_INC_UH_RLENGTH)) {
        entry.cursor = std::min(entry.cursor + event.rlength, entry.arguments.me.length);
        scanned.used_up |= entry.below_min_free();
      }
      if (take) {
        headers.erase(std::find(headers.begin(), headers.end(), item));
        --item->holder->headers;
        free_if_done(*item->holder);
      }
      if (scanned.used_up && appending) post_unlinking(entry, PTL_EVENT_AUTO_UNLINK);
      if (scanned.used_up) break;
    }
    return scanned;
  }

  Answer refuse(ptl_ni_fail_t failure, unsigned status_register = 0) {
    ++status[status_register];
    return {failure};
  }

  Answer run_out(ptl_pt_index_t pt, bool tell) {
    if (!portals[pt].flow_control) return refuse(PTL_NI_DROPPED);
    portals[pt].enabled = false;
    if (tell) post(Item{{{}, nullptr, pt, 0}}, PTL_EVENT_PT_DISABLED, PTL_NI_PT_DISABLED);
    return refuse(PTL_NI_PT_DISABLED);
  }

  void report(const Item& entry, ptl_event_t event, unsigned hidden_by, unsigned counted_by) {
    event.user_ptr = entry.arguments.user_ptr;
    if (!entry.has(hidden_by | PTL_ME_EVENT_SUCCESS_DISABLE)) events.push_back(event);
    if (entry.has(counted_by))
      count.success += entry.has(PTL_ME_EVENT_CT_BYTES) ? event.mlength : 1;
  }

  void post(const Item& entry, ptl_event_kind_t type, ptl_ni_fail_t failure = PTL_NI_OK) {
    ptl_event_t& event = events.emplace_back();
    event.type = type;
    event.ni_fail_type = failure;
    event.user_ptr = entry.arguments.user_ptr;
    event.pt_index = entry.arguments.pt;
  }

  void post_unlinking(const Item& entry, ptl_event_kind_t type) {
    if (!entry.has(PTL_ME_EVENT_UNLINK_DISABLE)) post(entry, type);
  }

  void free_if_done(const Item& entry) {
    if (entry.unlinked && entry.headers == 0) post_unlinking(entry, PTL_EVENT_AUTO_FREE);
  }

  std::size_t members(unsigned kind) const {
    std::size_t total = 0;
    for (const auto& [pt, lists] : lists_) total += lists[kind].size();
    return total;
  }

  void enlist(unsigned kind, const std::shared_ptr<Item>& item) {
    std::size_t on_chip = 0;
    for (const auto& [pt, lists] : lists_) {
      for (const Items& list : lists) {
        for (const auto& other : list) on_chip += !other->spilled;
      }
    }
    item->spilled = on_chip == store_;
    statistics.spills += item->spilled;
    Items& list = lists_[item->arguments.pt][kind];
    list.push_back(item);
    std::uint64_t& greatest = statistics.lists[kind].greatest_length;
    greatest = std::max(greatest, list.size());
  }

  void pass(unsigned kind, const Item& item) {
    ++statistics.lists[kind].total_depth;
    statistics.fetches += item.spilled;
  }

  const unsigned kind_;
  const ptl_ni_limits_t limits_;
  const std::size_t store_;
  std::map<ptl_pt_index_t, std::array<Items, 3>> lists_;
};

}  // namespace star
