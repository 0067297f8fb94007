// What the network asks of the LME: the entry for each arriving request.

#include <algorithm>

#include "star/nic/lme.h"

namespace star {
namespace {

ptl_sr_index_t register_for(ptl_ni_fail_t failure) {
  if (failure == PTL_NI_PERM_VIOLATION) return PTL_SR_PERMISSION_VIOLATIONS;
  return failure == PTL_NI_OP_VIOLATION ? PTL_SR_OPERATION_VIOLATIONS : PTL_SR_DROP_COUNT;
}

bool keeps_header(const Entry& entry) {
  return entry.overflow() && !entry.has(PTL_ME_UNEXPECTED_HDR_DISABLE);
}

std::shared_ptr<Entry> find_entry(Portal& portal, const Delivery& message,
                                  LmeCore::Request& request) {
  const MatchList::Filter fits = [&message](const ListMember& entry) {
    return static_cast<const Entry&>(entry).can_hold(message.header);
  };
  for (MatchList* list : {&portal.priority, &portal.overflow}) {
    Walk walk;
    std::shared_ptr<Entry> entry = list->find<Entry>(message.pattern, fits, walk);
    list->end_walk(walk, request);
    if (entry) return entry;
  }
  return nullptr;
}

}  // namespace

/// A refusal ends the search: a later entry does not get its turn.
ptl_ni_fail_t Lme::check(const Entry& entry, const MessageHeader& header) const {
  if (entry.me().uid != PTL_UID_ANY && entry.me().uid != header.uid) return PTL_NI_PERM_VIOLATION;
  if ((header.writes() && !entry.has(PTL_ME_OP_PUT)) ||
      (header.reads() && !entry.has(PTL_ME_OP_GET))) {
    return PTL_NI_OP_VIOLATION;
  }
  const bool no_room = keeps_header(entry) && unexpected_headers_ >= limits_.max_unexpected_headers;
  return no_room ? PTL_NI_DROPPED : PTL_NI_OK;
}

/// Disables the portal if the message lacks an entry, a header or room for its event.
ptl_ni_fail_t Lme::control_flow(const std::shared_ptr<Portal>& portal, const Entry* entry,
                                const Delivery& message) {
  bool exhausted = message.failure == PTL_NI_DROPPED;
  if (message.failure == PTL_NI_OK) {
    const EventQueues::Room room = queues_.room(portal->eq);
    ready_ = portal->free_at = std::max(ready_, room.known);
    exhausted = room.full;
  }
  if (!exhausted) return message.failure;
  portal->enabled = false;
  ++core_.statistics().flow_control_stops;
  if (entry == nullptr || !entry->has(PTL_ME_EVENT_FLOWCTRL_DISABLE)) {
    agenda_.at(ready_, [this, portal, pt = message.header.pt] {
      portal->transfers.when_idle([this, eq = portal->eq, pt] { events_.disabled(eq, pt); });
    });
  }
  return PTL_NI_PT_DISABLED;
}

void Lme::match(const std::shared_ptr<Delivery>& message) {
  using Kind = LmeCore::Request::Kind;
  LmeCore::Request request{is_matching(ni_kind_) ? Kind::kMessage : Kind::kNonMatchingMessage};
  message->pattern.key = {message->header.match_bits, sender_key(message->initiator, ni_kind_)};
  const std::shared_ptr<Portal> target = portal(message->header.pt);
  std::shared_ptr<Entry> entry;
  if (target && !target->enabled) {
    message->failure = PTL_NI_PT_DISABLED;
  } else {
    if (target) entry = find_entry(*target, *message, request);
    message->failure = entry ? check(*entry, message->header) : ptl_ni_fail_t{PTL_NI_DROPPED};
  }
  serve(target ? target->free_at : no_portal_free_, request);
  if (target && target->flow_controlled) {
    message->failure = control_flow(target, entry.get(), *message);
  }
  if (message->failure == PTL_NI_OK) return accept(message, entry);
  ++status_[register_for(message->failure)];
  ++core_.statistics().dropped;
}

void Lme::accept(const std::shared_ptr<Delivery>& message, const std::shared_ptr<Entry>& entry) {
  Portal& target = *entry->portal;
  message->entry = entry;
  message->offset = entry->offset_for(message->header);
  message->length = std::min(message->header.length, entry->room_from(message->offset));
  MessageSizes& sizes = entry->overflow() ? target.counts.unexpected : target.counts.expected;
  ++(core_.is_short(message->header.length) ? sizes.short_ones : sizes.long_ones);
  target.counts.bytes += message->length;
  if (entry->has(PTL_ME_MANAGE_LOCAL)) entry->local_offset += message->length;
  if (keeps_header(*entry)) {
    target.unexpected.push_back(message);
    ++entry->headers;
    ++unexpected_headers_;
  }
  if (entry->spent(entry->has(PTL_ME_MANAGE_LOCAL))) auto_unlink(*entry);
  if (target.flow_controlled) events_.promise(*message);
  ++entry->events_due;
  message->landing.begin();
  target.transfers.begin();
}

void Lme::complete(Delivery& message) {
  Entry& entry = *message.entry;
  events_.communicated(message);
  --entry.events_due;
  events_.settle(entry);
  message.landing.end();
  entry.portal->transfers.end();
}

}  // namespace star
