#pragma once

#include <algorithm>

#include "star/nic/region.h"

namespace star {

/// A memory descriptor, with its layout read.
struct Descriptor {
  ptl_md_t md{};
  Region region;
};

/// The most bytes that a transfer may have.
inline ptl_size_t longest_transfer(const Command& command, const Descriptor& source,
                                   const ptl_ni_limits_t& limits) {
  const Opcode opcode = command.opcode;
  const Transfer& transfer = command.transfer;
  ptl_size_t longest = limits.max_msg_size;
  if (opcode >= Opcode::kAtomic) longest = std::min(longest, limits.max_atomic_size);
  if (fetches(opcode)) longest = std::min(longest, limits.max_fetch_atomic_size);
  if (opcode == Opcode::kSwap && has_operand(transfer.atomic_operation)) {
    longest = std::min<ptl_size_t>(longest, size_of(transfer.atomic_type));
  }
  if (opcode != Opcode::kGet && (source.md.options & PTL_MD_VOLATILE) != 0) {
    longest = std::min(longest, limits.max_volatile_size);
  }
  return transfer.has_inline_data != 0 ? std::min<ptl_size_t>(longest, kInlineBytes) : longest;
}

/// For a transfer; `fetch_md` is null unless it has such a live one. The driver and the NIC both
/// ask, since the NIC cannot trust its host.
inline bool is_valid(const Command& command, const Descriptor& md, const Descriptor* fetch_md,
                     const NiProfile& ni) {
  const Transfer& transfer = command.transfer;
  const bool good_operation =
      command.opcode < Opcode::kAtomic ||
      (is_defined(transfer.atomic_operation, transfer.atomic_type) &&
       is_swap(transfer.atomic_operation) == (command.opcode == Opcode::kSwap));
  const bool good_sink = !fetches(command.opcode) ||
                         (fetch_md != nullptr && fits_within(transfer.fetch_offset, transfer.length,
                                                             fetch_md->region.size()));
  const bool counts = md.md.ct_handle != PTL_CT_NONE;
  const bool good_ack = transfer.ack_req == PTL_ACK_REQ
                            ? counts || md.md.eq_handle != PTL_EQ_NONE
                            : counts || transfer.ack_req != PTL_CT_ACK_REQ;
  return good_operation && good_sink && good_ack &&
         fits_within(transfer.local_offset, transfer.length, md.region.size()) &&
         transfer.length <= longest_transfer(command, md, ni.limits) &&
         transfer.pt <= kMaxPtIndex && transfer.ack_req <= PTL_OC_ACK_REQ &&
         (!is_logical(ni_kind_of(command.handle)) || transfer.target.rank < ni.ranks);
}

}  // namespace star
