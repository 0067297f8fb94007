#include "platform/workloads/portals_use.h"

#include <stdexcept>

#include <fmt/core.h>

namespace star::workload {

void refuse(int status, const char* what) {
  switch (status) {
    case PTL_ARG_INVALID:
      throw std::invalid_argument(fmt::format("{} has an argument that is not valid", what));
    case PTL_NO_SPACE:
      throw std::runtime_error(fmt::format("the NIC has no room for {}", what));
    case PTL_FAIL:
      throw std::runtime_error(fmt::format("{} failed, as a message was not delivered", what));
    default:
      throw std::runtime_error(fmt::format("{} failed with Portals' status {}", what, status));
  }
}

void require_rank(unsigned peer, unsigned ranks) {
  if (peer < ranks) return;
  throw std::invalid_argument(
      fmt::format("expected a rank from 0 to {}, found {}", ranks - 1, peer));
}

void open_portal(ptl_handle_ni_t ni, ptl_pt_index_t portal, ptl_handle_eq_t events) {
  require(PtlPTAlloc(ni, 0, events, portal, &portal), "a portal");
}

ptl_handle_md_t bind(ptl_handle_ni_t ni, Span memory, unsigned options, ptl_handle_eq_t events,
                     ptl_handle_ct_t counter) {
  const ptl_md_t md{memory.data, memory.bytes, options, events, counter};
  ptl_handle_md_t handle = PTL_INVALID_HANDLE;
  require(PtlMDBind(ni, &md, &handle), "a memory descriptor");
  return handle;
}

ptl_me_t entry_over(Span memory, std::uint64_t match_bits, unsigned options) {
  ptl_me_t entry{};
  entry.start = memory.data;
  entry.length = memory.bytes;
  entry.ct_handle = PTL_CT_NONE;
  entry.uid = PTL_UID_ANY;
  entry.options = options | PTL_ME_EVENT_LINK_DISABLE | PTL_ME_EVENT_UNLINK_DISABLE;
  entry.match_id.rank = PTL_RANK_ANY;
  entry.match_bits = match_bits;
  return entry;
}

void unlink(ptl_handle_me_t entry) {
  while (PtlMEUnlink(entry) == PTL_IN_USE) continue;
}

}  // namespace star::workload
