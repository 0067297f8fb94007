#include "star/nic/counters.h"

#include <utility>

namespace star {

Counters::Counters(unsigned ni_kind, const ptl_ni_limits_t& limits, HostLink& host,
                   TriggerStore& store, ProtectedMemory& ram)
    : limits_(limits), host_(host), store_(store), ram_(ram), counters_(HandleKind::kCt, ni_kind) {}

Outcome Counters::allocate(Address copy) {
  if (counters_.full(limits_.max_cts)) return {PTL_NO_SPACE};
  return {PTL_OK, counters_.add(std::make_shared<Counter>(Counter{copy, {}, {}}))};
}

Outcome Counters::cancel(ptl_handle_ct_t ct) {
  const std::shared_ptr<Counter> counter = counters_.find(ct);
  if (!counter) return {PTL_ARG_INVALID};
  count_waiting(-static_cast<int>(counter->waiting.size()));
  counter->waiting.clear();
  return {};
}

Outcome Counters::free(ptl_handle_ct_t ct) {
  cancel(ct);
  return valid_if(counters_.remove(ct));
}

void Counters::clear() {
  counters_.clear();
  count_waiting(-waiting_);
}

void Counters::set(ptl_handle_ct_t ct, const ptl_ct_event_t& value) {
  if (Counter* counter = counters_.find(ct).get()) change(ct, *counter, value);
}

void Counters::add(ptl_handle_ct_t ct, const ptl_ct_event_t& increment) {
  if (Counter* counter = counters_.find(ct).get()) {
    // A count that is lost shows as a failure, which ends the waits for it.
    const std::optional<std::uint64_t> wrong = ram_.read(word_of(host_.process(), ct));
    change(ct, *counter,
           {(counter->value.success ^ wrong.value_or(0)) + increment.success,
            counter->value.failure + increment.failure + (wrong ? 0 : 1)});
  }
}

void Counters::change(ptl_handle_ct_t ct, Counter& counter, const ptl_ct_event_t& value) {
  counter.value = value;
  if (NicProbe* probe = host_.probe()) probe->counted(ct, value);
  host_.notify(std::pair(counter.copy, value));
  start_due(counter);
}

Outcome Counters::trigger(ptl_handle_ct_t ct, ptl_size_t threshold, Action operation) {
  const std::shared_ptr<Counter> counter = counters_.find(ct);
  if (!counter) return {PTL_ARG_INVALID};
  if (waiting_ >= limits_.max_triggered_ops || store_.waiting == TriggerStore::kCapacity)
    return {PTL_NO_SPACE};
  count_waiting(1);
  counter->waiting.emplace(threshold, std::move(operation));
  start_due(*counter);
  return {};
}

void Counters::count_waiting(int more) {
  waiting_ += more;
  store_.waiting += more;
  if (NicProbe* probe = host_.probe()) probe->triggers_changed(store_.waiting);
}

void Counters::start_due(Counter& counter) {
  auto& waiting = counter.waiting;
  while (!waiting.empty() && waiting.begin()->first <= counter.value.success) {
    count_waiting(-1);
    store_.start(host_, std::move(waiting.extract(waiting.begin()).mapped()));
  }
}

}  // namespace star
