#pragma once

#include <functional>
#include <map>

#include "star/nic/handle_table.h"
#include "star/nic/host_link.h"
#include "star/nic/protected_memory.h"

namespace star {

/// Where the triggered operations of all of a NIC's counters wait.
struct TriggerStore {
  static constexpr int kCapacity = 1024;

  /// Queues an operation whose threshold has been reached.
  std::function<void(const HostLink& host, Action operation)> start;
  int waiting = 0;
};

/// The counters of one NI, each with a copy in host memory, and the operations that wait on them.
class Counters {
 public:
  Counters(unsigned ni_kind, const ptl_ni_limits_t& limits, HostLink& host, TriggerStore& store,
           ProtectedMemory& ram);

  Outcome allocate(Address copy);
  Outcome free(ptl_handle_ct_t ct);
  Outcome cancel(ptl_handle_ct_t ct);
  void clear();

  bool is_live(ptl_handle_ct_t ct) const { return counters_.find(ct) != nullptr; }
  bool is_none_or_live(ptl_handle_ct_t ct) const { return ct == PTL_CT_NONE || is_live(ct); }

  /// These do nothing to no counter, or to a freed one.
  void set(ptl_handle_ct_t ct, const ptl_ct_event_t& value);
  void add(ptl_handle_ct_t ct, const ptl_ct_event_t& increment);

  /// A success adds `amount`; a failure always adds one.
  void count(ptl_handle_ct_t ct, ptl_ni_fail_t failure, ptl_size_t amount) {
    add(ct, failure == PTL_NI_OK ? ptl_ct_event_t{amount, 0} : ptl_ct_event_t{0, 1});
  }

  /// Starts the operation once the counter's successes reach the threshold, or now if they have.
  /// Operations start by threshold, then in the order posted.
  Outcome trigger(ptl_handle_ct_t ct, ptl_size_t threshold, Action operation);

 private:
  struct Counter {
    Address copy = 0;
    ptl_ct_event_t value{};
    std::multimap<ptl_size_t, Action> waiting;
  };

  void change(ptl_handle_ct_t ct, Counter& counter, const ptl_ct_event_t& value);
  void start_due(Counter& counter);
  void count_waiting(int more);

  const ptl_ni_limits_t& limits_;
  HostLink& host_;
  TriggerStore& store_;
  ProtectedMemory& ram_;
  HandleTable<Counter> counters_;
  int waiting_ = 0;
};

}  // namespace star
