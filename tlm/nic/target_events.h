#pragma once

#include "star/nic/counters.h"
#include "star/nic/event_queues.h"
#include "star/nic/list_entry.h"

namespace star {

/// Tells the host what happened to its entries, as far as their options allow.
class TargetEvents {
 public:
  TargetEvents(EventQueues& queues, Counters& counters) : queues_(queues), counters_(counters) {}

  void linked(const Entry& entry);

  /// Flow control has closed a portal, and its messages are done.
  void disabled(ptl_handle_eq_t eq, ptl_pt_index_t pt);

  /// Sets slots aside for the events of a message that has just matched, until it is done.
  void promise(Delivery& message);

  /// A request is done.
  void communicated(const Delivery& message);

  /// An append or a deleting search has taken an unexpected header.
  void claimed(const Entry& taker, const Delivery& message);

  void found(const Entry& search, const Delivery& message);

  /// After all that a search found.
  void searched(const Entry& search, bool found_any);

  /// Posts AUTO_UNLINK and AUTO_FREE, once the events that must come first are out.
  void settle(Entry& entry);

 private:
  void post(const Entry& entry, ptl_event_t event);
  void post_message(const Entry& entry, const Delivery& message, ptl_event_kind_t type);
  void count(const Entry& entry, const Delivery& message);

  EventQueues& queues_;
  Counters& counters_;
};

}  // namespace star
