#pragma once

#include <cstdint>
#include <memory>

#include "star/nic/agenda.h"
#include "star/nic/handle_table.h"
#include "star/nic/match_list.h"
#include "star/nic/region.h"
#include "star/nic/wire.h"

namespace star {

struct Portal;

/// A list or match entry; also the template of a search.
struct Entry : ListMember {
  EntryArguments arguments{};
  Region region;
  std::shared_ptr<Portal> portal;
  ptl_handle_any_t handle = PTL_INVALID_HANDLE;
  ptl_size_t local_offset = 0;
  unsigned events_due = 0;  ///< Messages that it matched and has yet to report.
  unsigned headers = 0;     ///< Unexpected headers whose data it holds.
  bool owes_unlink = false;
  bool owes_free = false;

  const ptl_me_t& me() const { return arguments.me; }
  bool has(unsigned option) const { return star::has(me().options, option); }
  bool overflow() const { return arguments.list_or_search == PTL_OVERFLOW_LIST; }

  MatchList& list() const;

  ptl_size_t offset_for(const MessageHeader& header) const {
    return has(PTL_ME_MANAGE_LOCAL) ? local_offset : header.offset;
  }

  ptl_size_t room_from(ptl_size_t offset) const {
    return offset < region.size() ? region.size() - offset : 0;
  }

  bool can_hold(const MessageHeader& header) const {
    return !has(PTL_ME_NO_TRUNCATE) ||
           fits_within(offset_for(header), header.length, region.size());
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
struct Delivery : ListMember {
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
  Portal(LmeCore& core, PortalCounts& kept)
      : counts(kept),
        priority(ListKind::kPriority, core, kept),
        overflow(ListKind::kOverflow, core, kept),
        unexpected(ListKind::kUnexpected, core, kept) {}

  PortalCounts& counts;
  ptl_handle_eq_t eq = PTL_EQ_NONE;
  bool enabled = true;
  bool flow_controlled = false;
  MatchList priority;
  MatchList overflow;
  MatchList unexpected;
  Time free_at = 0;  ///< When the LME is done with its requests so far.
  Activity transfers;
};

inline MatchList& Entry::list() const { return overflow() ? portal->overflow : portal->priority; }

inline std::uint64_t sender_key(const ptl_process_t& id, unsigned ni_kind) {
  return is_logical(ni_kind) ? id.rank : std::uint64_t{id.phys.nid} << 32 | id.phys.pid;
}

inline MatchPattern pattern_of(const ptl_me_t& me, unsigned ni_kind) {
  if (!is_matching(ni_kind)) return {{}, {}};
  const auto unless = [](bool any) { return any ? 0 : ~std::uint32_t{0}; };
  const ptl_process_t& id = me.match_id;
  ptl_process_t mask{};
  if (is_logical(ni_kind)) {
    mask.rank = unless(id.rank == PTL_RANK_ANY);
  } else {
    mask.phys = {unless(id.phys.nid == PTL_NID_ANY), unless(id.phys.pid == PTL_PID_ANY)};
  }
  return {{me.match_bits, sender_key(id, ni_kind)}, {~me.ignore_bits, sender_key(mask, ni_kind)}};
}

}  // namespace star
