// Memory descriptors, puts and gets.

#include <optional>

#include "platform/host/driver/driver.h"

using star::Command;
using star::Driver;
using star::make_command;
using star::Opcode;
using star::portals_call;
using star::Transfer;

namespace {

struct Trigger {
  ptl_handle_ct_t counter;
  ptl_size_t threshold;
};

int start(const char* name, Opcode opcode, ptl_handle_md_t handle, const Transfer& transfer,
          const std::optional<Trigger>& trigger = std::nullopt) {
  return portals_call(name, [&](Driver& driver) -> int {
    Command command = make_command(opcode, handle);
    command.transfer = transfer;
    // A triggered put reads its source when it starts, and there may be no room for it.
    if (trigger) return driver.ask_when(trigger->counter, trigger->threshold, command);

    const auto found = driver.mds.find(handle);
    if (found == driver.mds.end()) return PTL_ARG_INVALID;
    const ptl_md_t& md = found->second.md;
    if (!star::is_valid(command, md, *driver.nis[star::ni_kind_of(handle)])) return PTL_ARG_INVALID;
    if (opcode == Opcode::kPut && transfer.length != 0 && transfer.length <= star::kInlineBytes) {
      // An MD may start at zero, with addresses as its offsets.
      const void* source = star::pointer_to(star::address_of(md.start) + transfer.local_offset);
      std::memcpy(command.transfer.inline_data.data(), source, transfer.length);
      command.transfer.has_inline_data = 1;
    }
    driver.link.post(command);
    return PTL_OK;
  });
}

}  // namespace

int PtlMDBind(ptl_handle_ni_t ni, const ptl_md_t* md, ptl_handle_md_t* handle) {
  return portals_call(__func__, [&](Driver& driver) -> int {
    if (md == nullptr) return PTL_ARG_INVALID;
    Command command = make_command(Opcode::kMdBind, ni);
    command.md = *md;
    const int status = driver.ask(command, handle);
    if (status == PTL_OK) driver.mds[*handle] = {command.md, {}};
    return status;
  });
}

int PtlMDRelease(ptl_handle_md_t md) {
  return portals_call(__func__, [&](Driver& driver) {
    driver.mds.erase(md);
    return driver.ask(make_command(Opcode::kMdRelease, md));
  });
}

int PtlPut(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length, ptl_ack_req_t ack_req,
           ptl_process_t target, ptl_pt_index_t pt, ptl_match_bits_t match_bits,
           ptl_size_t remote_offset, void* user_ptr, ptl_hdr_data_t hdr_data) {
  return start(
      __func__, Opcode::kPut, md,
      {local_offset, length, target, match_bits, remote_offset, user_ptr, pt, hdr_data, ack_req});
}

int PtlGet(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length, ptl_process_t target,
           ptl_pt_index_t pt, ptl_match_bits_t match_bits, ptl_size_t remote_offset,
           void* user_ptr) {
  return start(__func__, Opcode::kGet, md,
               {local_offset, length, target, match_bits, remote_offset, user_ptr, pt});
}

int PtlTriggeredPut(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length,
                    ptl_ack_req_t ack_req, ptl_process_t target, ptl_pt_index_t pt,
                    ptl_match_bits_t match_bits, ptl_size_t remote_offset, void* user_ptr,
                    ptl_hdr_data_t hdr_data, ptl_handle_ct_t trigger, ptl_size_t threshold) {
  return start(
      __func__, Opcode::kPut, md,
      {local_offset, length, target, match_bits, remote_offset, user_ptr, pt, hdr_data, ack_req},
      Trigger{trigger, threshold});
}

int PtlTriggeredGet(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length,
                    ptl_process_t target, ptl_pt_index_t pt, ptl_match_bits_t match_bits,
                    ptl_size_t remote_offset, void* user_ptr, ptl_handle_ct_t trigger,
                    ptl_size_t threshold) {
  return start(__func__, Opcode::kGet, md,
               {local_offset, length, target, match_bits, remote_offset, user_ptr, pt},
               Trigger{trigger, threshold});
}
