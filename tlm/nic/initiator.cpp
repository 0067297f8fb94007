#include "star/nic/initiator.h"

#include <algorithm>

namespace star {
namespace {

void post(LogicalNi& ni, const ptl_md_t& md, const ptl_event_t& event) {
  if (event.ni_fail_type == PTL_NI_OK && has(md.options, PTL_MD_EVENT_SUCCESS_DISABLE)) return;
  ni.queues.post(md.eq_handle, event);
}

ptl_size_t amount(const ptl_md_t& md, ptl_size_t length) {
  return has(md.options, PTL_MD_EVENT_CT_BYTES) ? length : 1;
}

}  // namespace

MessageHeader Initiator::make_request(const LogicalNi& ni, const Command& command,
                                      ptl_pid_t target_pid) {
  const Transfer& transfer = command.transfer;
  MessageHeader request;
  request.operation = command.opcode == Opcode::kPut ? Operation::kPut : Operation::kGet;
  request.match_bits = is_matching(ni.kind) ? transfer.match_bits : 0;
  request.offset = transfer.remote_offset;
  request.length = transfer.length;
  request.hdr_data = transfer.hdr_data;
  request.transfer = next_transfer_++;
  request.uid = identity_.uid;
  request.rank = ni.map.own_rank();
  request.initiator_pid = wire_pid(identity_.pid);
  request.target_pid = wire_pid(target_pid);
  request.pt = transfer.pt;
  request.ni_kind = ni.kind;
  request.ack_req = transfer.ack_req;
  return request;
}

void Initiator::start(LogicalNi& ni, const ptl_md_t& md, const Command& command) {
  const Transfer& transfer = command.transfer;
  const ptl_process_t target =
      is_logical(ni.kind) ? ni.map.locate(transfer.target.rank) : transfer.target;
  const MessageHeader request = make_request(ni, command, target.phys.pid);
  const Pending operation{&ni,
                          ni.generation,
                          md,
                          transfer.user_ptr,
                          address_of(md.start) + transfer.local_offset,
                          transfer.length};
  const bool put = request.operation == Operation::kPut;

  if (target.phys.nid >= place_.nodes) {
    if (put) report_send(operation, PTL_NI_UNDELIVERABLE);
    return report_response(operation, response_to(request, PTL_NI_UNDELIVERABLE));
  }
  if (request.wants_response()) pending_.emplace(request.transfer, operation);

  TxDma::Job job{target.phys.nid, request, operation.address, std::nullopt, nullptr};
  if (put && transfer.has_inline_data != 0) {
    job.inline_data.emplace(transfer.inline_data.data(),
                            transfer.inline_data.data() + transfer.length);
  }
  if (put) {
    ni.dma.begin();
    job.on_read = [operation](bool ok) {
      report_send(operation, ok ? PTL_NI_OK : PTL_NI_SEGV);
      operation.ni->dma.end();
    };
  }
  tx_.send(kRequestVc, std::move(job));
}

Landing Initiator::open_response(const MessageHeader& response) {
  const auto found = pending_.extract(response.transfer);
  if (!found) return {};
  const Pending& operation = found.mapped();
  if (!operation.ni->open() || operation.generation != operation.ni->generation) return {};
  operation.ni->dma.begin();
  return {operation.address, std::min(response.data_length(), operation.length), 0, nullptr,
          [operation, response = response](bool ok) mutable {
            if (!ok) response.failure = PTL_NI_SEGV;
            report_response(operation, response);
            operation.ni->dma.end();
          }};
}

void Initiator::report_send(const Pending& operation, ptl_ni_fail_t failure) {
  const ptl_md_t& md = operation.md;
  ptl_event_t event{};
  event.type = PTL_EVENT_SEND;
  event.ni_fail_type = failure;
  event.user_ptr = operation.user_ptr;
  event.mlength = operation.length;
  if (!has(md.options, PTL_MD_EVENT_SEND_DISABLE)) post(*operation.ni, md, event);
  if (has(md.options, PTL_MD_EVENT_CT_SEND)) {
    operation.ni->counters.count(md.ct_handle, failure, amount(md, operation.length));
  }
}

void Initiator::report_response(const Pending& operation, const MessageHeader& response) {
  const bool reply = response.operation == Operation::kReply;
  if (!reply && response.ack_req == PTL_NO_ACK_REQ) return;
  const ptl_md_t& md = operation.md;
  ptl_event_t event{};
  event.type = reply ? PTL_EVENT_REPLY : PTL_EVENT_ACK;
  event.ni_fail_type = response.failure;
  event.user_ptr = operation.user_ptr;
  event.mlength = response.length;
  event.remote_offset = response.offset;
  event.ptl_list = response.list;
  if (reply || response.ack_req == PTL_ACK_REQ) post(*operation.ni, md, event);
  if (has(md.options, reply ? PTL_MD_EVENT_CT_REPLY : PTL_MD_EVENT_CT_ACK)) {
    const bool operations_only = !reply && response.ack_req == PTL_OC_ACK_REQ;
    operation.ni->counters.count(md.ct_handle, response.failure,
                                 operations_only ? 1 : amount(md, response.length));
  }
}

}  // namespace star
