#include "star/nic/logical_ni.h"

#include <algorithm>
#include <utility>

namespace star {
namespace {

constexpr int kDefaultObjects = 1 << 20;
constexpr int kMostObjects = 1 << 24;
constexpr int kLeastPtIndex = 63;
constexpr int kMostIovecs = 1 << 16;
constexpr ptl_size_t kLongestMessage = ptl_size_t{4} << 30;

template <typename T>
T grant(T desired, T usual, T most) {
  return desired > 0 ? std::min(desired, most) : usual;
}

}  // namespace

LogicalNi::LogicalNi(unsigned ni_kind, const Identity& owner, HostLink& link,
                     const SharedUnits& units)
    : kind(ni_kind),
      identity(owner),
      host(link),
      memories(units.memories),
      map(units.place, owner),
      mds(HandleKind::kMd, ni_kind),
      queues(ni_kind, limits, host),
      counters(ni_kind, limits, host, units.triggers, memories.ram),
      lme(ni_kind, limits, units.agenda, units.lme_core, queues, counters) {}

void LogicalNi::set_limits(const ptl_ni_limits_t& desired) {
  for (int ptl_ni_limits_t::*count :
       {&ptl_ni_limits_t::max_entries, &ptl_ni_limits_t::max_unexpected_headers,
        &ptl_ni_limits_t::max_mds, &ptl_ni_limits_t::max_cts, &ptl_ni_limits_t::max_eqs,
        &ptl_ni_limits_t::max_list_size}) {
    limits.*count = grant(desired.*count, kDefaultObjects, kMostObjects);
  }
  limits.max_pt_index =
      std::max(kLeastPtIndex, grant<int>(desired.max_pt_index, kMaxPtIndex, kMaxPtIndex));
  limits.max_triggered_ops =
      grant(desired.max_triggered_ops, TriggerStore::kCapacity, TriggerStore::kCapacity);
  limits.max_msg_size = grant(desired.max_msg_size, kLongestMessage, kLongestMessage);
  limits.max_iovecs = grant(desired.max_iovecs, kMostIovecs, kMostIovecs);
  limits.max_atomic_size =
      grant<ptl_size_t>(desired.max_atomic_size, kMaxAtomicBytes, kMaxAtomicBytes);
  limits.max_fetch_atomic_size =
      grant<ptl_size_t>(desired.max_fetch_atomic_size, kMaxAtomicBytes, kMaxAtomicBytes);
  limits.max_volatile_size =
      grant<ptl_size_t>(desired.max_volatile_size, kInlineBytes, kInlineBytes);
  // A peer's writes land in order. A long get reads as its reply is cut, so a later put can
  // overtake it.
  limits.max_waw_ordered_size = limits.max_msg_size;
  limits.max_war_ordered_size = kInlineBytes;
  limits.features = desired.features & PTL_TARGET_BIND_INACCESSIBLE;
}

bool LogicalNi::owns(ptl_handle_any_t handle) const {
  return handle == ni_of(handle) || mds.find(handle) || queues.is_live(handle) ||
         counters.is_live(handle) || lme.is_live(handle);
}

std::optional<Region> LogicalNi::describe(const void* start, ptl_size_t length, unsigned options) {
  return Region::describe(
      address_of(start), length, options, limits.max_iovecs,
      [this](Address from, void* to, std::size_t bytes) { return host.read(from, to, bytes).ok; });
}

Outcome LogicalNi::bind(const ptl_md_t& md) {
  const std::optional<Region> region = describe(md.start, md.length, md.options);
  if (!region || has(md.options, ~(PTL_MD_OPTIONS_MASK | PTL_STRIDED)) ||
      !queues.is_none_or_live(md.eq_handle) || !counters.is_none_or_live(md.ct_handle)) {
    return {PTL_ARG_INVALID};
  }
  if (mds.full(limits.max_mds)) return {PTL_NO_SPACE};
  return {PTL_OK, mds.add(std::make_shared<Descriptor>(Descriptor{md, *region}))};
}

void LogicalNi::clear() {
  ++generation;
  map.set({});
  mds.clear();
  queues.clear();
  counters.clear();
  lme.clear();
}

}  // namespace star
