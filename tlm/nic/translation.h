#pragma once

#include <cstdint>
#include <list>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "star/nic/agenda.h"
#include "star/nic/nic_config.h"
#include "star/nic/nic_statistics.h"
#include "star/nic/region.h"

namespace star {

/// The time that the NIC takes to find the pages of a transfer: a cache that drops what was used
/// longest ago, one walker that reads the host's page table, and the host's handler of page faults.
///
/// Pages are counted from the start of their region. Real addresses change from run to run, and
/// results must not.
class Translation {
 public:
  Translation(const NicConfig& config, const Agenda& agenda, NicStatistics& statistics)
      : config_(config), agenda_(agenda), statistics_(statistics) {}

  /// Gives the time from which all pages of a range that is not empty can be used.
  Time translate(unsigned process, const Region& region, ptl_size_t offset, ptl_size_t length) {
    Time ready = agenda_.now();
    if (config_.paging == Paging::kRegistered) return ready;
    const std::uint64_t last = (offset + length - 1) / config_.page_size;
    for (std::uint64_t page = offset / config_.page_size; page <= last; ++page) {
      ready = std::max(ready, find({process, region.name(), page}));
    }
    return ready;
  }

 private:
  using Page = std::tuple<unsigned, Address, std::uint64_t>;
  using Uses = std::list<std::pair<Page, Time>>;

  Time find(const Page& page) {
    if (const auto cached = cache_.find(page); cached != cache_.end()) {
      uses_.splice(uses_.end(), uses_, cached->second);
      return cached->second->second;
    }
    ++statistics_.translation_misses;
    Time ready = walker_.reserve(agenda_.now(), 2 * config_.host_latency);
    if (config_.paging == Paging::kOnDemand && resident_.insert(page).second) {
      ++statistics_.page_faults;
      ready = handler_.reserve(ready, config_.page_fault_time);
    }
    if (cache_.size() == config_.translation_entries) {
      cache_.erase(uses_.front().first);
      uses_.pop_front();
    }
    cache_[page] = uses_.emplace(uses_.end(), page, ready);
    return ready;
  }

  const NicConfig& config_;
  const Agenda& agenda_;
  NicStatistics& statistics_;
  Server walker_;
  Server handler_;
  Uses uses_;  ///< The latest last, each with the time at which it became known.
  std::map<Page, Uses::iterator> cache_;
  std::set<Page> resident_;
};

}  // namespace star
