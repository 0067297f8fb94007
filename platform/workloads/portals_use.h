#pragma once

// How the workload API uses Portals.

#include <star_workload/rank.h>

#include <cstdint>

namespace star::workload {

inline constexpr ptl_pt_index_t kWindowPortal = 0;
inline constexpr ptl_pt_index_t kMessagePortal = 1;
inline constexpr ptl_pt_index_t kPullPortal = 2;
inline constexpr ptl_pt_index_t kGroupPortal = 3;

[[noreturn]] void refuse(int status, const char* what);

/// Throws unless a call has succeeded. `what` is as in "a put".
inline void require(int status, const char* what) {
  if (status != PTL_OK) refuse(status, what);
}

void require_rank(unsigned peer, unsigned ranks);

void open_portal(ptl_handle_ni_t ni, ptl_pt_index_t portal, ptl_handle_eq_t events);

ptl_handle_md_t bind(ptl_handle_ni_t ni, Span memory, unsigned options, ptl_handle_eq_t events,
                     ptl_handle_ct_t counter);

/// For any rank, and with no events of its linking or unlinking.
ptl_me_t entry_over(Span memory, std::uint64_t match_bits, unsigned options);

/// Tries again while a message is using the entry.
void unlink(ptl_handle_me_t entry);

}  // namespace star::workload
