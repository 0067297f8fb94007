// Memory descriptors, puts, gets and atomics.

#include <optional>
#include <utility>

#include "platform/host/driver/driver.h"

using star::Address;
using star::Command;
using star::Descriptor;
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

/// What cannot be read is left to the NIC, which reports it.
void take_inline(const Descriptor& source, Transfer& transfer) {
  bool whole = true;
  std::uint8_t* to = transfer.inline_data.data();
  source.region.walk(transfer.local_offset, transfer.length, [&](Address from, ptl_size_t bytes) {
    whole = whole && Driver::read_own(from, std::exchange(to, to + bytes), bytes);
  });
  transfer.has_inline_data = static_cast<std::uint8_t>(whole);
}

int start(const char* name, Opcode opcode, ptl_handle_md_t handle, const Transfer& transfer,
          const std::optional<Trigger>& trigger = std::nullopt, const void* operand = nullptr) {
  return portals_call(name, [&](Driver& driver) -> int {
    Command command = make_command(opcode, handle);
    command.transfer = transfer;
    if (opcode == Opcode::kSwap && star::has_operand(transfer.atomic_operation) &&
        !Driver::read_own(star::address_of(operand), command.transfer.operand.data(),
                          star::size_of(transfer.atomic_type))) {
      return PTL_ARG_INVALID;
    }
    // A triggered operation reads its source when it starts, and there may be no room for it.
    if (trigger) return driver.ask_when(trigger->counter, trigger->threshold, command);

    const auto find = [&](ptl_handle_md_t md) {
      const auto found = driver.mds.find(md);
      return found == driver.mds.end() || star::ni_of(md) != star::ni_of(handle) ? nullptr
                                                                                 : &found->second;
    };
    const Descriptor* md = find(handle);
    if (md == nullptr ||
        !star::is_valid(command, *md, star::fetches(opcode) ? find(transfer.fetch_md) : nullptr,
                        *driver.nis[star::ni_kind_of(handle)])) {
      return PTL_ARG_INVALID;
    }
    if (opcode != Opcode::kGet && transfer.length <= star::kInlineBytes)
      take_inline(*md, command.transfer);
    driver.link.post(command);
    return PTL_OK;
  });
}

}  // namespace

int PtlMDBind(ptl_handle_ni_t ni, const ptl_md_t* md, ptl_handle_md_t* handle) {
  return portals_call(__func__, [&](Driver& driver) -> int {
    if (md == nullptr || !driver.is_open(ni)) return PTL_ARG_INVALID;
    const std::optional<star::Region> region = star::Region::describe(
        star::address_of(md->start), md->length, md->options,
        driver.nis[star::ni_kind_of(ni)]->limits.max_iovecs, Driver::read_own);
    if (!region) return PTL_ARG_INVALID;
    Command command = make_command(Opcode::kMdBind, ni);
    command.md = *md;
    const int status = driver.ask(command, handle);
    if (status == PTL_OK) driver.mds[*handle] = {command.md, *region};
    return status;
  });
}

int PtlMDRelease(ptl_handle_md_t md) {
  return portals_call(__func__, [&](Driver& driver) {
    driver.mds.erase(md);
    return driver.ask(make_command(Opcode::kMdRelease, md));
  });
}

// The atomic unit keeps no copy of the host's memory, so there is nothing to wait for.
int PtlAtomicSync() {
  return portals_call(__func__, [](Driver& /*driver*/) { return PTL_OK; });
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

int PtlAtomic(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length, ptl_ack_req_t ack_req,
              ptl_process_t target, ptl_pt_index_t pt, ptl_match_bits_t match_bits,
              ptl_size_t remote_offset, void* user_ptr, ptl_hdr_data_t hdr_data, ptl_op_t op,
              ptl_datatype_t datatype) {
  return start(__func__, Opcode::kAtomic, md,
               {local_offset, length, target, match_bits, remote_offset, user_ptr, pt, hdr_data,
                ack_req, op, datatype});
}

int PtlFetchAtomic(ptl_handle_md_t get_md, ptl_size_t get_offset, ptl_handle_md_t put_md,
                   ptl_size_t put_offset, ptl_size_t length, ptl_process_t target,
                   ptl_pt_index_t pt, ptl_match_bits_t match_bits, ptl_size_t remote_offset,
                   void* user_ptr, ptl_hdr_data_t hdr_data, ptl_op_t op, ptl_datatype_t datatype) {
  return start(__func__, Opcode::kFetchAtomic, put_md,
               {put_offset, length, target, match_bits, remote_offset, user_ptr, pt, hdr_data,
                PTL_NO_ACK_REQ, op, datatype, get_md, get_offset});
}

int PtlSwap(ptl_handle_md_t get_md, ptl_size_t get_offset, ptl_handle_md_t put_md,
            ptl_size_t put_offset, ptl_size_t length, ptl_process_t target, ptl_pt_index_t pt,
            ptl_match_bits_t match_bits, ptl_size_t remote_offset, void* user_ptr,
            ptl_hdr_data_t hdr_data, const void* operand, ptl_op_t op, ptl_datatype_t datatype) {
  return start(__func__, Opcode::kSwap, put_md,
               {put_offset, length, target, match_bits, remote_offset, user_ptr, pt, hdr_data,
                PTL_NO_ACK_REQ, op, datatype, get_md, get_offset},
               std::nullopt, operand);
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

int PtlTriggeredAtomic(ptl_handle_md_t md, ptl_size_t local_offset, ptl_size_t length,
                       ptl_ack_req_t ack_req, ptl_process_t target, ptl_pt_index_t pt,
                       ptl_match_bits_t match_bits, ptl_size_t remote_offset, void* user_ptr,
                       ptl_hdr_data_t hdr_data, ptl_op_t op, ptl_datatype_t datatype,
                       ptl_handle_ct_t trigger, ptl_size_t threshold) {
  return start(__func__, Opcode::kAtomic, md,
               {local_offset, length, target, match_bits, remote_offset, user_ptr, pt, hdr_data,
                ack_req, op, datatype},
               Trigger{trigger, threshold});
}

int PtlTriggeredFetchAtomic(ptl_handle_md_t get_md, ptl_size_t get_offset, ptl_handle_md_t put_md,
                            ptl_size_t put_offset, ptl_size_t length, ptl_process_t target,
                            ptl_pt_index_t pt, ptl_match_bits_t match_bits,
                            ptl_size_t remote_offset, void* user_ptr, ptl_hdr_data_t hdr_data,
                            ptl_op_t op, ptl_datatype_t datatype, ptl_handle_ct_t trigger,
                            ptl_size_t threshold) {
  return start(__func__, Opcode::kFetchAtomic, put_md,
               {put_offset, length, target, match_bits, remote_offset, user_ptr, pt, hdr_data,
                PTL_NO_ACK_REQ, op, datatype, get_md, get_offset},
               Trigger{trigger, threshold});
}

int PtlTriggeredSwap(ptl_handle_md_t get_md, ptl_size_t get_offset, ptl_handle_md_t put_md,
                     ptl_size_t put_offset, ptl_size_t length, ptl_process_t target,
                     ptl_pt_index_t pt, ptl_match_bits_t match_bits, ptl_size_t remote_offset,
                     void* user_ptr, ptl_hdr_data_t hdr_data, const void* operand, ptl_op_t op,
                     ptl_datatype_t datatype, ptl_handle_ct_t trigger, ptl_size_t threshold) {
  return start(__func__, Opcode::kSwap, put_md,
               {put_offset, length, target, match_bits, remote_offset, user_ptr, pt, hdr_data,
                PTL_NO_ACK_REQ, op, datatype, get_md, get_offset},
               Trigger{trigger, threshold}, operand);
}
