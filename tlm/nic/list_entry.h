#pragma once

#include <cstdint>
#include <list>
#include <memory>

#include "star/nic/agenda.h"
#include "star/nic/handle_table.h"
#include "star/nic/region.h"
#include "star/nic/wire.h"

namespace star {

struct Portal;

/// A list or match entry; also the template of a search.
struct Entry {
  EntryArguments arguments{};
  Region region;
  std::shared_ptr<Portal> portal;
  ptl_handle_any_t handle = PTL_INVALID_HANDLE;
  std::list<std::shared_ptr<Entry>>::iterator place;  ///< While it is linked.
  ptl_size_t local_offset = 0;
  unsigned events_due = 0;  ///< Messages that it matched and has yet to report.
  unsigned headers = 0;     ///< Unexpected headers whose data it holds.
  bool owes_unlink = false;
  bool owes_free = false;

  const ptl_me_t& me() const { return arguments.me; }
  bool has(unsigned option) const { return star::has(me().options, option); }
  bool overflow() const { return arguments.list_or_search == PTL_OVERFLOW_LIST; }

  std::list<std::shared_ptr<Entry>>& list() const;

  ptl_size_t offset_for(const MessageHeader& header) const {
    return has(PTL_ME_MANAGE_LOCAL) ? local_offset : header.offset;
  }

  ptl_size_t room_from(ptl_size_t offset) const {
    return offset < region.size() ? region.size() - offset : 0;
  }

  /// Whether the unexpected headers that it takes use up its room.
  bool counts_headers() const {
    return has(PTL_ME_MANAGE_LOCAL) && has(PTL_ME_LOCAL_INC_UH_RLENGTH);
  }

  /// Whether it should be unlinked after a match, which may have moved its local offset.
  bool spent(bool offset_moved) const {
    return has(PTL_ME_USE_ONCE) || (offset_moved && room_from(local_offset) < me().min_free);
  }
};

/// A request as the target sees it, and what became of it. Also serves as an unexpected header.
struct Delivery {
  MessageHeader header;
  ptl_process_t initiator{};
  ptl_ni_fail_t failure = PTL_NI_OK;
  std::shared_ptr<Entry> entry;  ///< Null if it was dropped.
  ptl_size_t offset = 0;
  ptl_size_t length = 0;
  Activity landing;  ///< Busy until its data has moved.
  int promised = 0;  ///< Slots of the event queue that are set aside for it.

  Address address() const { return entry ? entry->region.address(offset) : 0; }
};

/// A portal table entry.
struct Portal {
  ptl_handle_eq_t eq = PTL_EQ_NONE;
  bool enabled = true;
  bool flow_controlled = false;
  std::list<std::shared_ptr<Entry>> priority;
  std::list<std::shared_ptr<Entry>> overflow;
  std::list<std::shared_ptr<Delivery>> unexpected;
  Activity transfers;
};

inline std::list<std::shared_ptr<Entry>>& Entry::list() const {
  return overflow() ? portal->overflow : portal->priority;
}

/// Whether a message matches an entry on a matching NI.
inline bool matches(const Entry& entry, const Delivery& message, bool logical) {
  const ptl_me_t& me = entry.me();
  const auto fits = [](std::uint32_t wanted, std::uint32_t actual, std::uint32_t any) {
    return wanted == any || wanted == actual;
  };
  const ptl_process_t& from = message.initiator;
  const ptl_size_t offset = entry.offset_for(message.header);
  return ((message.header.match_bits ^ me.match_bits) & ~me.ignore_bits) == 0 &&
         (logical ? fits(me.match_id.rank, from.rank, PTL_RANK_ANY)
                  : fits(me.match_id.phys.nid, from.phys.nid, PTL_NID_ANY) &&
                        fits(me.match_id.phys.pid, from.phys.pid, PTL_PID_ANY)) &&
         (!entry.has(PTL_ME_NO_TRUNCATE) ||
          fits_within(offset, message.header.length, entry.region.size()));
}

}  // namespace star
