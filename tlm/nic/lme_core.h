#pragma once

#include <cstdint>
#include <vector>

#include "star/nic/agenda.h"
#include "star/nic/list_member.h"
#include "star/nic/list_statistics.h"
#include "star/nic/nic_config.h"
#include "star/nic/nic_probe.h"

namespace star {

/// The hardware of the list management engine, which all NIs of a NIC share: its cores, its store,
/// the associative unit and the fast path, or else the host that stands in for them.
class LmeCore {
 public:
  /// One arrival, append, search or unlink, and the walks that it has made.
  struct Request {
    enum class Kind : std::uint8_t { kCommand, kMessage, kNonMatchingMessage };

    Kind kind = Kind::kCommand;
    Walk walked{};                  ///< Less what the associative unit did.
    std::uint64_t comparisons = 0;  ///< By the associative unit.
    bool expected = false;
  };

  LmeCore(const NicConfig& config, const Agenda& agenda) : nic_(config), agenda_(agenda) {}

  /// Finds a new member of a list a place in the store; false if it has to spill.
  bool take_cell();
  void free_cells(std::uint64_t cells) { cells_in_use_ -= cells; }

  void add_walk(Request& request, ListKind list, Walk walk);

  /// Gives the time at which the request is done. It starts when its portal is free.
  Time serve(const Request& request, Time portal_free);

  bool is_short(std::uint64_t length) const { return length <= nic_.packet_payload; }

  void set_probe(NicProbe* probe) { probe_ = probe; }

  /// All but the PortalCounts, which each Lme keeps.
  ListStatistics& statistics() { return statistics_; }
  const ListStatistics& statistics() const { return statistics_; }

 private:
  struct Unit {
    NicProbe::Matcher kind;
    unsigned number = 0;
    Time free_at = 0;
  };

  Time serve_on_core(const Request& request, Time portal_free);
  Time serve_on_host(const Request& request);
  Time occupy(const Request& request, Unit& unit, Time arrival, Time earliest, Time duration);

  const NicConfig& nic_;
  const LmeConfig& config_ = nic_.lme;
  const Agenda& agenda_;
  std::vector<Unit> cores_;  ///< Made when the first is needed.
  Unit fast_path_{NicProbe::Matcher::kFastPath};
  Unit host_{NicProbe::Matcher::kHost};
  std::uint64_t cells_in_use_ = 0;
  ListStatistics statistics_;
  ProbeSlot<NicProbe> probe_;
};

}  // namespace star
