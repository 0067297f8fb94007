#include "platform/workloads/messenger.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include <fmt/core.h>

#include "platform/workloads/portals_use.h"

namespace star::workload {
namespace {

std::string describe_send(const Status& send) {
  return fmt::format("waits for rank {} to receive its message with tag {}", send.rank, send.tag);
}

std::string describe(const Operation& operation) {
  const Status& wanted = operation.status;
  if (operation.sends) return describe_send(wanted);
  return fmt::format("waits for a message from {} with {}",
                     wanted.rank == kAnyRank ? "any rank" : fmt::format("rank {}", wanted.rank),
                     wanted.tag == kAnyTag ? "any tag" : fmt::format("tag {}", wanted.tag));
}

}  // namespace

Messenger::Messenger(FiberHost& host, ptl_handle_ni_t ni) : host_(host), ni_(ni) {
  require(PtlEQAlloc(ni, 1, &queue_), "an event queue");
  host.on_notice = [this] {
    const auto queue = host_.driver.queues.find(queue_);
    ptl_event_t event;
    while (queue != host_.driver.queues.end() && queue->second.take(&event) != PTL_EQ_EMPTY) {
      events_.push() = event;
      ++unhandled_;
    }
  };
  open_portal(ni, kMessagePortal, queue_);
  open_portal(ni, kPullPortal, queue_);
  ptl_me_t early = entry_over({}, 0, PTL_ME_OP_PUT | PTL_ME_EVENT_COMM_DISABLE);
  early.ignore_bits = kAnyTag;
  ptl_handle_me_t handle = PTL_INVALID_HANDLE;
  require(PtlMEAppend(ni, kMessagePortal, &early, PTL_OVERFLOW_LIST, nullptr, &handle), "an entry");
}

void Messenger::expose(Parcel& parcel, Span memory) {
  parcel.key = next_key_++;
  parcel.source = bind(ni_, memory, PTL_MD_EVENT_SEND_DISABLE, queue_, PTL_CT_NONE);
  const ptl_me_t entry = entry_over(memory, parcel.key, PTL_ME_OP_GET);
  require(PtlMEAppend(ni_, kPullPortal, &entry, PTL_PRIORITY_LIST, &parcel, &parcel.entry),
          "a send");
}

Parcel& Messenger::pack(const Operation& send) {
  const bool is_short = send.memory.bytes <= Messages::kShort;
  if (is_short && !spare_.empty()) {
    under_way_.splice(under_way_.end(), spare_, spare_.begin());
  } else {
    Parcel& fresh = under_way_.emplace_back();
    fresh.place = std::prev(under_way_.end());
    if (is_short) fresh.copy.resize(Messages::kShort);
    expose(fresh, is_short ? Span(fresh.copy) : send.memory);
  }
  Parcel& parcel = under_way_.back();
  if (is_short) {
    std::copy_n(static_cast<std::uint8_t*>(send.memory.data), send.memory.bytes,
                parcel.copy.data());
  }
  parcel.status = send.status;
  parcel.acked = parcel.taken = false;
  return parcel;
}

void Messenger::send(Operation& operation) {
  progress();
  Parcel& parcel = pack(operation);
  const Status& status = operation.status;
  require(PtlPut(parcel.source, 0, status.bytes, PTL_ACK_REQ, logical_id(status.rank),
                 kMessagePortal, status.tag, 0, &parcel, parcel.key),
          "a send");
  operation.done = !parcel.copy.empty();
  if (operation.done) return;
  operation.parcel = &parcel;
  parcel.long_send = &operation;
}

void Messenger::settle(Parcel& parcel) {
  if (!parcel.acked || !parcel.taken) return;
  if (parcel.long_send == nullptr) return spare_.splice(spare_.begin(), under_way_, parcel.place);
  unlink(parcel.entry);
  PtlMDRelease(parcel.source);
  parcel.long_send->done = true;
  under_way_.erase(parcel.place);
}

void Messenger::receive(Operation& operation) const {
  const Status& wanted = operation.status;
  ptl_me_t entry = entry_over(operation.memory, wanted.tag, PTL_ME_OP_PUT | PTL_ME_USE_ONCE);
  entry.match_id.rank = wanted.rank;
  entry.ignore_bits = wanted.tag == kAnyTag ? kAnyTag : 0;
  require(PtlMEAppend(ni_, kMessagePortal, &entry, PTL_PRIORITY_LIST, &operation, &operation.entry),
          "a receive");
}

void Messenger::pull(Operation& receive, const ptl_event_t& event) const {
  receive.sink = bind(ni_, receive.memory, 0, queue_, PTL_CT_NONE);
  require(PtlGet(receive.sink, 0, std::min<ptl_size_t>(event.rlength, receive.memory.bytes),
                 event.initiator, kPullPortal, event.hdr_data, 0, &receive),
          "a receive");
}

void Messenger::handle(const ptl_event_t& event) {
  const bool failed = event.ni_fail_type != PTL_NI_OK;
  Status status;
  if (event.type == PTL_EVENT_ACK || event.type == PTL_EVENT_GET) {
    Parcel& parcel = *static_cast<Parcel*>(event.user_ptr);
    status = parcel.status;
    parcel.acked |= event.type == PTL_EVENT_ACK;
    parcel.taken |= event.type == PTL_EVENT_GET || failed || status.bytes == 0 ||
                    event.ptl_list == PTL_PRIORITY_LIST;
    settle(parcel);
  } else {
    Operation& receive = *static_cast<Operation*>(event.user_ptr);
    if (event.type == PTL_EVENT_REPLY) {
      PtlMDRelease(receive.sink);
    } else {
      receive.status = {event.initiator.rank, event.match_bits, event.rlength};
      if (event.type == PTL_EVENT_PUT_OVERFLOW && event.rlength != 0 && !failed) {
        return pull(receive, event);
      }
    }
    receive.done = true;
    status = receive.status;
  }
  if (!failed) return;
  throw std::runtime_error(fmt::format(
      "its message with rank {} and tag {} failed: {}", status.rank, status.tag,
      event.ni_fail_type == PTL_NI_SEGV ? "its memory was not there"
                                        : "that rank has finished, or is out of reach"));
}

ptl_event_t Messenger::take_event() {
  const DriverLink::Call call(host_, "PtlEQGet");
  host_.note_progress();
  --unhandled_;
  const ptl_event_t event = events_.front();
  events_.pop();
  return event;
}

void Messenger::progress() {
  while (unhandled_ != 0) handle(take_event());
}

void Messenger::await_event() {
  Wait wait;
  wait.watches[0] = {address_of(&unhandled_), 1};
  if (unhandled_ == 0) {
    const DriverLink::Call call(host_, "PtlEQWait");
    host_.wait(wait);
  }
  progress();
}

void Messenger::wait(const Operation& operation) {
  const FiberHost::Purpose purpose(host_, [&](std::uint64_t) { return describe(operation); });
  while (!operation.done) await_event();
}

bool Messenger::test(const Operation& operation) {
  const FiberHost::Purpose purpose(host_, [&](std::uint64_t) { return describe(operation); });
  if (!operation.done && unhandled_ == 0) {
    const DriverLink::Call call(host_, "PtlEQGet");
    host_.look_failed(Wait::Reason::kEvent, queue_);
  }
  progress();
  return operation.done;
}

void Messenger::withdraw(Operation& operation) {
  if (!operation.sends) {
    if (PtlMEUnlink(operation.entry) == PTL_OK) operation.done = true;
    return wait(operation);
  }
  unlink(operation.parcel->entry);
  progress();
  if (operation.done) return;
  operation.parcel->taken = true;
  settle(*operation.parcel);
  wait(operation);
}

void Messenger::finish() {
  const FiberHost::Purpose purpose(
      host_, [this](std::uint64_t) { return describe_send(under_way_.front().status); });
  while (!under_way_.empty()) await_event();
}

}  // namespace star::workload
