#pragma once

#include <array>
#include <memory>
#include <vector>

#include "star/nic/command_slots.h"
#include "star/nic/logical_ni.h"

namespace star {

/// One process of the host, as the NIC knows it: its address space, its identity and its four NIs.
struct Process {
  Process(unsigned slot, HostBus& bus, const SharedUnits& shared);

  bool has_open_ni() const;

  /// Made when it is first asked for, since most processes use one.
  LogicalNi& ni(unsigned kind) {
    const auto& made = nis[kind % kNiKinds];
    return made ? *made : make_ni(kind % kNiKinds);
  }
  LogicalNi& make_ni(unsigned kind);

  const SharedUnits& units;
  HostLink host;
  CommandSlots slots;
  Identity identity;
  std::array<std::unique_ptr<LogicalNi>, kNiKinds> nis;
};

/// The processes that share a NIC, by slot.
class Processes {
 public:
  Processes(HostBus& bus, const SharedUnits& units);

  Process& operator[](unsigned slot) const { return *processes_.at(slot); }

  /// The NI that a request is for; null unless it is open.
  LogicalNi* find(std::uint16_t wire_pid, unsigned ni_kind) const;

  /// Gives the NI's handle. A process takes its pid with its first NI: by default its slot's
  /// number.
  Outcome open_ni(Process& process, const NiInitArguments& arguments) const;

 private:
  const Process* holder_of(ptl_pid_t pid) const;

  const SharedUnits units_;
  std::vector<std::unique_ptr<Process>> processes_;
};

}  // namespace star
