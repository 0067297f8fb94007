#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "star/nic/list_entry.h"
#include "star/nic/lme_core.h"
#include "star/nic/target_events.h"

namespace star {

/// The list management engine, for one NI: its portal table, with the priority, overflow and
/// unexpected lists. Lists change as a request comes in, which makes each request atomic; its
/// events and data follow when the core has done the walk.
class Lme {
 public:
  Lme(unsigned ni_kind, const ptl_ni_limits_t& limits, Agenda& agenda, LmeCore& core,
      EventQueues& queues, Counters& counters);
  Lme(const Lme&) = delete;
  Lme& operator=(const Lme&) = delete;
  ~Lme();

  Outcome allocate_portal(const PtAllocArguments& arguments);
  Outcome free_portal(ptl_pt_index_t pt);
  std::shared_ptr<Portal> portal(ptl_pt_index_t pt) const;

  Outcome append(const EntryArguments& arguments, Region region);
  Outcome search(const EntryArguments& arguments, Region region);
  Outcome unlink(ptl_handle_any_t handle);
  bool is_live(ptl_handle_any_t handle) const { return entries_.find(handle) != nullptr; }

  /// Finds the entry for a request, or says in `message` why there is none.
  void match(const std::shared_ptr<Delivery>& message);

  /// The data of a matched request has moved.
  void complete(Delivery& message);

  /// When the core is done with the latest request.
  Time ready() const { return ready_; }

  Outcome status(std::uint32_t index) const;
  void clear();

  /// They outlast clear().
  const CountsByPortal& counts() const { return counts_; }

 private:
  using Headers = std::vector<std::shared_ptr<Delivery>>;

  std::shared_ptr<Entry> make_entry(const EntryArguments& arguments, Region region) const;
  void serve(Time& portal_free, const LmeCore::Request& request = {});
  ptl_ni_fail_t check(const Entry& entry, const MessageHeader& header) const;
  ptl_ni_fail_t control_flow(const std::shared_ptr<Portal>& portal, const Entry* entry,
                             const Delivery& message);
  void accept(const std::shared_ptr<Delivery>& message, const std::shared_ptr<Entry>& entry);
  Headers scan_unexpected(Entry& entry, bool remove);
  void report_claims(const std::shared_ptr<Entry>& taker, const Headers& headers,
                     const Action& then);
  void remove(Entry& entry);
  void auto_unlink(Entry& entry);

  const unsigned ni_kind_;
  const ptl_ni_limits_t& limits_;
  Agenda& agenda_;
  LmeCore& core_;
  EventQueues& queues_;
  Counters& counters_;
  TargetEvents events_;
  CountsByPortal counts_;
  std::map<ptl_pt_index_t, std::shared_ptr<Portal>> portals_;
  HandleTable<Entry> entries_;
  int unexpected_headers_ = 0;
  std::array<std::uint64_t, PTL_SR_OPERATION_VIOLATIONS + 1> status_{};
  Time no_portal_free_ = 0;  ///< Stands for Portal::free_at in requests that name no portal.
  Time ready_ = 0;
};

}  // namespace star
