#pragma once

#include <optional>

#include "star/nic/addressing.h"
#include "star/nic/counters.h"
#include "star/nic/descriptor.h"
#include "star/nic/event_queues.h"
#include "star/nic/lme.h"

namespace star {

/// What all NIs of a NIC share.
struct SharedUnits {
  const NicPlace& place;
  Agenda& agenda;
  LmeCore& lme_core;
  TriggerStore& triggers;
  ProtectedMemories& memories;
};

/// One of the four NIs that a process can open: its limits, and its objects in each unit.
struct LogicalNi {
  LogicalNi(unsigned ni_kind, const Identity& owner, HostLink& link, const SharedUnits& units);

  bool open() const { return references != 0; }

  /// Grants what is desired, up to the most that the NIC has, and the default for a zero.
  void set_limits(const ptl_ni_limits_t& desired);

  /// Whether a handle of this NI's kind names it, or one of its live objects.
  bool owns(ptl_handle_any_t handle) const;

  /// Reads the layout of an MD or an entry from the host. Gives nothing for a bad one.
  std::optional<Region> describe(const void* start, ptl_size_t length, unsigned options);

  Outcome bind(const ptl_md_t& md);

  /// Frees every object.
  void clear();

  NiProfile profile() const { return {limits, map.size()}; }

  const unsigned kind;
  const Identity& identity;
  HostLink& host;
  ProtectedMemories& memories;
  unsigned references = 0;
  unsigned generation = 0;  ///< Counts closings, which void all that was under way.
  ptl_ni_limits_t limits{};
  RankMap map;
  HandleTable<Descriptor> mds;
  EventQueues queues;
  Counters counters;
  Lme lme;
  Activity dma;  ///< Transfers that still touch the host's memory.
};

}  // namespace star
