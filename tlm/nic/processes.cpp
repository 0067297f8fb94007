#include "star/nic/processes.h"

#include <algorithm>

namespace star {

Process::Process(unsigned slot, HostBus& bus, const SharedUnits& shared)
    : units(shared),
      host(bus, slot),
      slots(bus.config.command_slots, bus.statistics),
      identity{slot} {}

LogicalNi& Process::make_ni(unsigned kind) {
  return *(nis[kind] = std::make_unique<LogicalNi>(kind, identity, host, units));
}

bool Process::has_open_ni() const {
  return std::any_of(nis.begin(), nis.end(), [](const auto& ni) { return ni && ni->open(); });
}

Processes::Processes(HostBus& bus, const SharedUnits& units) : units_(units) {
  for (unsigned slot = 0; slot < units.place.processes; ++slot) {
    processes_.push_back(std::make_unique<Process>(slot, bus, units_));
  }
}

const Process* Processes::holder_of(ptl_pid_t pid) const {
  const auto found = std::find_if(processes_.begin(), processes_.end(), [&](const auto& process) {
    return process->identity.pid == pid && process->has_open_ni();
  });
  return found == processes_.end() ? nullptr : found->get();
}

LogicalNi* Processes::find(std::uint16_t wire_pid, unsigned ni_kind) const {
  const unsigned slot = wire_pid ^ kBySlot;
  const Process* process = slot < processes_.size() ? processes_[slot].get() : holder_of(wire_pid);
  LogicalNi* ni = process == nullptr ? nullptr : process->nis[ni_kind % kNiKinds].get();
  return ni != nullptr && ni->open() ? ni : nullptr;
}

Outcome Processes::open_ni(Process& process, const NiInitArguments& arguments) const {
  const unsigned options = arguments.options;
  const bool matching = has(options, PTL_NI_MATCHING);
  const bool logical = has(options, PTL_NI_LOGICAL);
  if (has(options, ~PTL_NI_INIT_OPTIONS_MASK) || matching == has(options, PTL_NI_NO_MATCHING) ||
      logical == has(options, PTL_NI_PHYSICAL)) {
    return {PTL_ARG_INVALID};
  }
  LogicalNi& ni = process.ni(ni_kind(matching, logical));
  if (!ni.open()) {
    const bool first = !process.has_open_ni();
    ptl_pid_t usual = first ? process.identity.slot : process.identity.pid;
    while (first && holder_of(usual) != nullptr) ++usual;
    const ptl_pid_t pid = arguments.pid == PTL_PID_ANY ? usual : arguments.pid;
    if (pid >= PTL_PID_MAX || (!first && pid != usual)) return {PTL_ARG_INVALID};
    if (first && holder_of(pid) != nullptr) return {PTL_PID_IN_USE};
    process.identity.pid = pid;
    process.identity.uid = arguments.uid;
    ni.set_limits(arguments.desired);
  }
  ++ni.references;
  return {PTL_OK, make_handle(HandleKind::kNi, ni.kind, 0)};
}

}  // namespace star
