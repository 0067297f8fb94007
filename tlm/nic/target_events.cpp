#include "star/nic/target_events.h"

#include <utility>

namespace star {
namespace {

ptl_event_t bare_event(ptl_event_kind_t type, ptl_ni_fail_t failure = PTL_NI_OK) {
  ptl_event_t event{};
  event.type = type;
  event.ni_fail_type = failure;
  return event;
}

/// The event of a request, and that of its header being taken from the overflow list.
std::pair<ptl_event_kind_t, ptl_event_kind_t> events_of(const Delivery& message) {
  switch (message.header.operation) {
    case Operation::kPut:
      return {PTL_EVENT_PUT, PTL_EVENT_PUT_OVERFLOW};
    case Operation::kGet:
      return {PTL_EVENT_GET, PTL_EVENT_GET_OVERFLOW};
    case Operation::kAtomic:
      return {PTL_EVENT_ATOMIC, PTL_EVENT_ATOMIC_OVERFLOW};
    default:
      return {PTL_EVENT_FETCH_ATOMIC, PTL_EVENT_FETCH_ATOMIC_OVERFLOW};
  }
}

}  // namespace

void TargetEvents::post(const Entry& entry, ptl_event_t event) {
  event.user_ptr = entry.arguments.user_ptr;
  event.pt_index = entry.arguments.pt;
  queues_.post(entry.portal->eq, event);
}

void TargetEvents::post_message(const Entry& entry, const Delivery& message,
                                ptl_event_kind_t type) {
  if (message.failure == PTL_NI_OK && entry.has(PTL_ME_EVENT_SUCCESS_DISABLE)) return;
  ptl_event_t event = bare_event(type, message.failure);
  event.start = pointer_to(message.address());
  event.hdr_data = message.header.hdr_data;
  event.match_bits = message.header.match_bits;
  event.rlength = message.header.length;
  event.mlength = message.length;
  event.remote_offset = message.header.offset;
  event.initiator = message.initiator;
  event.uid = message.header.uid;
  event.atomic_operation = message.header.atomic_operation;
  event.atomic_type = message.header.atomic_type;
  event.ptl_list = message.entry->arguments.list_or_search;
  post(entry, event);
}

void TargetEvents::count(const Entry& entry, const Delivery& message) {
  counters_.count(entry.me().ct_handle, message.failure,
                  entry.has(PTL_ME_EVENT_CT_BYTES) ? message.length : 1);
}

void TargetEvents::linked(const Entry& entry) {
  if (!entry.has(PTL_ME_EVENT_LINK_DISABLE)) post(entry, bare_event(PTL_EVENT_LINK));
}

void TargetEvents::disabled(ptl_handle_eq_t eq, ptl_pt_index_t pt) {
  ptl_event_t event = bare_event(PTL_EVENT_PT_DISABLED, PTL_NI_PT_DISABLED);
  event.pt_index = pt;
  queues_.post(eq, event);
}

void TargetEvents::promise(Delivery& message) {
  const Entry& entry = *message.entry;
  message.promised = !entry.has(PTL_ME_EVENT_COMM_DISABLE | PTL_ME_EVENT_SUCCESS_DISABLE);
  if (!entry.has(PTL_ME_EVENT_UNLINK_DISABLE)) {
    message.promised += entry.owes_unlink + (entry.owes_free && entry.headers == 0);
  }
  queues_.promise(entry.portal->eq, message.promised);
}

void TargetEvents::communicated(const Delivery& message) {
  const Entry& entry = *message.entry;
  if (message.promised != 0) queues_.promise(entry.portal->eq, -message.promised);
  if (!entry.has(PTL_ME_EVENT_COMM_DISABLE)) {
    post_message(entry, message, events_of(message).first);
  }
  if (entry.has(PTL_ME_EVENT_CT_COMM)) count(entry, message);
}

void TargetEvents::claimed(const Entry& taker, const Delivery& message) {
  if (!taker.has(PTL_ME_EVENT_OVER_DISABLE)) {
    post_message(taker, message, events_of(message).second);
  }
  if (taker.has(PTL_ME_EVENT_CT_OVERFLOW)) count(taker, message);
}

void TargetEvents::found(const Entry& search, const Delivery& message) {
  if (!search.has(PTL_ME_EVENT_COMM_DISABLE)) post_message(search, message, PTL_EVENT_SEARCH);
  if (search.has(PTL_ME_EVENT_CT_OVERFLOW)) count(search, message);
}

void TargetEvents::searched(const Entry& search, bool found_any) {
  if (!found_any) post(search, bare_event(PTL_EVENT_SEARCH, PTL_NI_NO_MATCH));
  if (search.has(PTL_ME_EVENT_CT_OVERFLOW) && !(found_any && search.has(PTL_ME_USE_ONCE))) {
    counters_.count(search.me().ct_handle, PTL_NI_NO_MATCH, 1);
  }
}

void TargetEvents::settle(Entry& entry) {
  if (entry.events_due != 0 || entry.has(PTL_ME_EVENT_UNLINK_DISABLE)) return;
  if (std::exchange(entry.owes_unlink, false)) post(entry, bare_event(PTL_EVENT_AUTO_UNLINK));
  if (entry.headers == 0 && std::exchange(entry.owes_free, false)) {
    post(entry, bare_event(PTL_EVENT_AUTO_FREE));
  }
}

}  // namespace star
