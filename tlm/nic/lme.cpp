// What the host asks of the LME. What the network asks of it is in lme_match.cpp.

#include "star/nic/lme.h"

#include <algorithm>
#include <utility>

namespace star {

Lme::Lme(unsigned ni_kind, const ptl_ni_limits_t& limits, Agenda& agenda, LmeCore& core,
         EventQueues& queues, Counters& counters)
    : ni_kind_(ni_kind),
      limits_(limits),
      agenda_(agenda),
      core_(core),
      queues_(queues),
      counters_(counters),
      events_(queues, counters),
      entries_(is_matching(ni_kind) ? HandleKind::kMe : HandleKind::kLe, ni_kind) {}

Lme::~Lme() { clear(); }

std::shared_ptr<Portal> Lme::portal(ptl_pt_index_t pt) const {
  const auto found = portals_.find(pt);
  return found == portals_.end() ? nullptr : found->second;
}

Outcome Lme::allocate_portal(const PtAllocArguments& arguments) {
  const auto highest = static_cast<ptl_pt_index_t>(limits_.max_pt_index);
  ptl_pt_index_t pt = arguments.wanted;
  if (has(arguments.options, ~PTL_PT_ALLOC_OPTIONS_MASK) ||
      !queues_.is_none_or_live(arguments.eq) || (pt != PTL_PT_ANY && pt > highest)) {
    return {PTL_ARG_INVALID};
  }
  const bool flow_controlled = has(arguments.options, PTL_PT_FLOWCTRL);
  if (flow_controlled && arguments.eq == PTL_EQ_NONE) return {PTL_PT_EQ_NEEDED};
  if (pt == PTL_PT_ANY) {
    for (pt = 0; portal(pt);) ++pt;
    if (pt > highest) return {PTL_PT_FULL};
  }
  if (portal(pt)) return {PTL_PT_IN_USE};
  Portal& fresh = *(portals_[pt] = std::make_shared<Portal>(core_, counts_[pt]));
  fresh.eq = arguments.eq;
  fresh.enabled = !has(arguments.options, PTL_PT_ALLOC_DISABLED);
  fresh.flow_controlled = flow_controlled;
  if (flow_controlled) queues_.open_reserve(fresh.eq);
  return {PTL_OK, pt};
}

Outcome Lme::free_portal(ptl_pt_index_t pt) {
  const std::shared_ptr<Portal> old = portal(pt);
  if (!old) return {PTL_ARG_INVALID};
  if (!old->priority.empty() || !old->overflow.empty()) return {PTL_PT_IN_USE};
  unexpected_headers_ -= static_cast<int>(old->unexpected.size());
  old->unexpected.clear();
  portals_.erase(pt);
  return {};
}

/// Null if the arguments are not valid.
std::shared_ptr<Entry> Lme::make_entry(const EntryArguments& arguments, Region region) const {
  const unsigned legal =
      is_matching(ni_kind_) ? PTL_ME_APPEND_OPTIONS_MASK : PTL_LE_APPEND_OPTIONS_MASK;
  auto entry = std::make_shared<Entry>();
  entry->pattern = pattern_of(arguments.me, ni_kind_);
  entry->arguments = arguments;
  entry->region = std::move(region);
  entry->portal = portal(arguments.pt);
  const bool valid = entry->portal && !entry->has(~(legal | PTL_STRIDED)) &&
                     arguments.list_or_search <= 1 &&
                     counters_.is_none_or_live(arguments.me.ct_handle);
  return valid ? entry : nullptr;
}

Outcome Lme::append(const EntryArguments& arguments, Region region) {
  const std::shared_ptr<Entry> entry = make_entry(arguments, std::move(region));
  if (!entry) return {PTL_ARG_INVALID};
  MatchList& list = entry->list();
  if (entries_.full(limits_.max_entries)) return {PTL_NO_SPACE};
  if (list.size() >= static_cast<std::size_t>(limits_.max_list_size)) return {PTL_LIST_TOO_LONG};
  entry->handle = entries_.add(entry);

  Headers headers;
  if (entry->overflow()) {
    serve(entry->portal->free_at);
  } else {
    headers = scan_unexpected(*entry, true);
  }
  const bool spent = !headers.empty() && entry->spent(entry->counts_headers());
  if (spent) {
    entries_.remove(entry->handle);
    entry->owes_unlink = true;
  } else {
    list.push_back(entry);
  }
  report_claims(entry, headers, nullptr);
  if (!spent) agenda_.at(ready_, [this, entry] { events_.linked(*entry); });
  return {PTL_OK, entry->handle};
}

Outcome Lme::search(const EntryArguments& arguments, Region region) {
  const std::shared_ptr<Entry> search = make_entry(arguments, std::move(region));
  if (!search) return {PTL_ARG_INVALID};
  const bool deleting = arguments.list_or_search == PTL_SEARCH_DELETE;
  const Headers headers = scan_unexpected(*search, deleting);
  const Action end = [this, search, any = !headers.empty()] { events_.searched(*search, any); };
  if (deleting) {
    report_claims(search, headers, end);
  } else {
    agenda_.at(ready_, [this, search, headers, end] {
      for (const auto& header : headers) events_.found(*search, *header);
      end();
    });
  }
  return {};
}

/// Gives the unexpected headers that an entry matches, oldest first.
Lme::Headers Lme::scan_unexpected(Entry& entry, bool remove) {
  MatchList& unexpected = entry.portal->unexpected;
  const MatchList::Filter fits = [&entry](const ListMember& message) {
    return entry.can_hold(static_cast<const Delivery&>(message).header);
  };
  Headers taken;
  Walk walk;
  while (const auto message = unexpected.find<Delivery>(
             entry.pattern, fits, walk, taken.empty() ? nullptr : taken.back().get())) {
    taken.push_back(message);
    if (entry.counts_headers()) {
      entry.local_offset += std::min(message->header.length, entry.room_from(entry.local_offset));
    }
    if (entry.spent(entry.counts_headers())) break;
  }
  if (remove) {
    for (const auto& message : taken) unexpected.erase(*message);
    unexpected_headers_ -= static_cast<int>(taken.size());
  }
  LmeCore::Request request;
  unexpected.end_walk(walk, request);
  serve(entry.portal->free_at, request);
  return taken;
}

void Lme::serve(Time& portal_free, const LmeCore::Request& request) {
  ready_ = portal_free = core_.serve(request, portal_free);
}

/// Reports each header once the walk is done and its data has landed; then runs `then`, if given.
void Lme::report_claims(const std::shared_ptr<Entry>& taker, const Headers& headers,
                        const Action& then) {
  if (headers.empty() && then) agenda_.at(ready_, then);
  if (headers.empty()) return;
  taker->events_due += headers.size();
  agenda_.at(ready_, [this, taker, headers, then] {
    for (const std::shared_ptr<Delivery>& header : headers) {
      header->landing.when_idle([this, taker, &message = *header, then] {
        events_.claimed(*taker, message);
        --message.entry->headers;
        events_.settle(*message.entry);
        --taker->events_due;
        events_.settle(*taker);
        if (then && taker->events_due == 0) then();
      });
    }
  });
}

Outcome Lme::unlink(ptl_handle_any_t handle) {
  const std::shared_ptr<Entry> entry = entries_.find(handle);
  serve(entry ? entry->portal->free_at : no_portal_free_);
  if (!entry) return {PTL_ARG_INVALID};
  if (entry->events_due != 0 || entry->headers != 0) return {PTL_IN_USE};
  remove(*entry);
  return {};
}

void Lme::remove(Entry& entry) {
  entries_.remove(entry.handle);
  entry.list().erase(entry);
}

void Lme::auto_unlink(Entry& entry) {
  entry.owes_unlink = true;
  entry.owes_free = entry.overflow();
  remove(entry);
}

Outcome Lme::status(std::uint32_t index) const {
  return index < status_.size() ? Outcome{PTL_OK, status_[index]} : Outcome{PTL_ARG_INVALID};
}

void Lme::clear() {
  // Entries point back at their portals, so dropping the table alone would free nothing.
  for (const auto& [index, portal] : portals_) {
    portal->priority.clear();
    portal->overflow.clear();
    portal->unexpected.clear();
  }
  portals_.clear();
  entries_.clear();
  unexpected_headers_ = 0;
  status_ = {};
}

}  // namespace star
