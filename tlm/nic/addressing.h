#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "star/nic/command.h"
#include "star/nic/nic_config.h"

namespace star {

/// Who a process behind a NIC is. All its NIs share this.
struct Identity {
  unsigned slot = 0;  ///< Its place among the NIC's processes.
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

/// In a MessageHeader's pid, this bit names a process by its slot.
inline constexpr std::uint16_t kBySlot = 0x8000;

/// A pid as a MessageHeader holds it. Any process is the first; one out of range is nobody.
constexpr std::uint16_t wire_pid(ptl_pid_t pid) {
  if (pid == PTL_PID_ANY) return kBySlot;
  return pid < PTL_PID_MAX ? pid : PTL_PID_MAX;
}

struct Destination {
  NodeId node;
  std::uint16_t pid;
};

inline Destination locate(const ptl_process_t& id) { return {id.phys.nid, wire_pid(id.phys.pid)}; }

/// Translates the ranks of a logical NI. Until a map is set, ranks fill the nodes' slots in order.
class RankMap {
 public:
  RankMap(const NicPlace& place, const Identity& identity) : place_(place), identity_(identity) {
    set({});
  }

  const std::vector<ptl_process_t>& entries() const { return entries_; }
  ptl_size_t size() const {
    return entries_.empty() ? place_.nodes * place_.processes : entries_.size();
  }

  /// PTL_RANK_ANY if the map leaves this process out.
  ptl_rank_t own_rank() const { return own_rank_; }

  Destination locate(ptl_rank_t rank) const {
    if (entries_.empty()) {
      return {rank / place_.processes,
              static_cast<std::uint16_t>(kBySlot | rank % place_.processes)};
    }
    return rank < entries_.size() ? star::locate(entries_[rank]) : Destination{kMaxNodes, 0};
  }

  /// An empty map brings back the default.
  void set(std::vector<ptl_process_t> entries) {
    entries_ = std::move(entries);
    own_rank_ = entries_.empty() ? place_.node * place_.processes + identity_.slot : PTL_RANK_ANY;
    for (ptl_rank_t rank = entries_.size(); rank-- > 0;) {
      const auto& [nid, pid] = entries_[rank].phys;
      if (nid == place_.node && pid == identity_.pid) own_rank_ = rank;
    }
  }

 private:
  const NicPlace& place_;
  const Identity& identity_;
  std::vector<ptl_process_t> entries_;
  ptl_rank_t own_rank_ = 0;
};

}  // namespace star
