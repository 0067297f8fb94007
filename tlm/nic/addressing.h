#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "star/nic/command.h"
#include "star/nic/nic_config.h"

namespace star {

/// Who the process behind a NIC is. All its NIs share this.
struct Identity {
  ptl_pid_t pid = 0;
  ptl_uid_t uid = 0;
};

inline ptl_process_t physical_id(ptl_nid_t nid, ptl_pid_t pid) {
  ptl_process_t id{};
  id.phys = {nid, pid};
  return id;
}

inline ptl_process_t logical_id(ptl_rank_t rank) {
  ptl_process_t id = physical_id(0, 0);
  id.rank = rank;
  return id;
}

/// Translates the ranks of a logical NI. Until a map is set, rank r is whoever is on node r.
class RankMap {
 public:
  explicit RankMap(const NicPlace& place) : place_(place), own_rank_(place.node) {}

  const std::vector<ptl_process_t>& entries() const { return entries_; }
  ptl_size_t size() const { return entries_.empty() ? place_.nodes : entries_.size(); }

  /// PTL_RANK_ANY if the map leaves this process out.
  ptl_rank_t own_rank() const { return own_rank_; }

  ptl_process_t locate(ptl_rank_t rank) const {
    if (entries_.empty()) return physical_id(rank, PTL_PID_ANY);
    return rank < entries_.size() ? entries_[rank] : physical_id(PTL_NID_ANY, PTL_PID_ANY);
  }

  /// An empty map brings back the default.
  void set(std::vector<ptl_process_t> entries, ptl_pid_t own_pid) {
    entries_ = std::move(entries);
    own_rank_ = entries_.empty() ? place_.node : PTL_RANK_ANY;
    for (ptl_rank_t rank = entries_.size(); rank-- > 0;) {
      const auto& [nid, pid] = entries_[rank].phys;
      if (nid == place_.node && pid == own_pid) own_rank_ = rank;
    }
  }

 private:
  const NicPlace& place_;
  std::vector<ptl_process_t> entries_;
  ptl_rank_t own_rank_;
};

/// A pid as a MessageHeader holds it: 0xffff for any, and 0xfffe for one that nobody can have.
constexpr std::uint16_t wire_pid(ptl_pid_t pid) {
  return pid == PTL_PID_ANY || pid < PTL_PID_MAX ? static_cast<std::uint16_t>(pid) : 0xfffe;
}

}  // namespace star
