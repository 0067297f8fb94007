#include "star/nic/target.h"

#include <utility>

namespace star {
namespace {

TxDma::Job response_job(NodeId source, const Delivery& message) {
  TxDma::Job job{source, response_to(message.header, message.failure), message.address(), {}, {}};
  if (message.entry) {
    job.header.offset = message.offset;
    job.header.length = message.length;
    job.header.list = message.entry->arguments.list_or_search;
  }
  return job;
}

void complete(LogicalNi& ni, Delivery& message, bool ok) {
  if (!message.entry) return;
  if (!ok) message.failure = PTL_NI_SEGV;
  ni.lme.complete(message);
  ni.dma.end();
}

}  // namespace

Landing Target::open_request(LogicalNi& ni, NodeId source, const MessageHeader& request) {
  const auto message = std::make_shared<Delivery>();
  message->header = request;
  message->initiator =
      is_logical(ni.kind) ? logical_id(request.rank) : physical_id(source, request.initiator_pid);
  const bool for_us =
      request.target_pid == wire_pid(PTL_PID_ANY) || request.target_pid == wire_pid(identity_.pid);
  if (ni.open() && for_us) {
    ni.lme.match(message);
  } else {
    message->failure = PTL_NI_UNDELIVERABLE;
  }
  if (message->entry) ni.dma.begin();

  if (request.operation == Operation::kGet) {
    return {0, 0, ni.lme.ready(), [this, &ni, source, message] { reply(ni, source, message); },
            nullptr};
  }
  return {message->address(), message->length, ni.lme.ready(), nullptr,
          [this, &ni, source, message](bool ok) { acknowledge(ni, source, *message, ok); }};
}

void Target::acknowledge(LogicalNi& ni, NodeId source, Delivery& put, bool ok) {
  complete(ni, put, ok);
  if (!put.header.wants_response()) return;
  TxDma::Job job = response_job(source, put);
  // The initiator still has to hear that it can forget the operation.
  if (put.entry && put.entry->has(PTL_ME_ACK_DISABLE)) job.header.ack_req = PTL_NO_ACK_REQ;
  tx_.send(kResponseVc, std::move(job));
}

void Target::reply(LogicalNi& ni, NodeId source, const std::shared_ptr<Delivery>& get) {
  TxDma::Job job = response_job(source, *get);
  job.on_read = [&ni, get](bool ok) { complete(ni, *get, ok); };
  tx_.send(kResponseVc, std::move(job));
}

}  // namespace star
