#pragma once

#include <cstdint>

#include "star/nic/agenda.h"
#include "star/nic/list_statistics.h"
#include "star/nic/nic_config.h"

namespace star {

/// The time of the list management engine, which all NIs of a NIC share.
class LmeCore {
 public:
  LmeCore(const NicConfig& config, const Agenda& agenda) : config_(config.lme), agenda_(agenda) {}

  /// Gives the time at which a request that walks so many entries is done.
  Time occupy(std::uint64_t entries) {
    statistics_ += {1, entries};
    return server_.reserve(agenda_.now(), config_.start_time + entries * config_.entry_time);
  }

  const ListStatistics& statistics() const { return statistics_; }

 private:
  const LmeConfig& config_;
  const Agenda& agenda_;
  Server server_;
  ListStatistics statistics_;
};

}  // namespace star
