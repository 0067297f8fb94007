// Start-up, network interfaces, addresses and portal table entries.

#include <unistd.h>

#include "platform/host/driver/driver.h"

using star::ask_nic;
using star::Command;
using star::Driver;
using star::make_command;
using star::Opcode;
using star::portals_call;

namespace {

Command indexed(Opcode opcode, ptl_handle_ni_t ni, std::uint32_t index) {
  Command command = make_command(opcode, ni);
  command.index = index;
  return command;
}

Command with_map(Opcode opcode, ptl_handle_ni_t ni, const ptl_process_t* map, ptl_size_t size) {
  Command command = make_command(opcode, ni);
  command.array = {star::address_of(map), size};
  return command;
}

int check_ni(const char* name, ptl_handle_ni_t ni) {
  return portals_call(
      name, [&](Driver& driver) { return driver.is_open(ni) ? PTL_OK : PTL_ARG_INVALID; });
}

}  // namespace

int PtlInit() { return Driver::initialize(); }

void PtlFini() { Driver::finalize(); }

void PtlAbort() {
  portals_call(__func__, [](Driver& driver) {
    driver.aborted = true;
    driver.link.wake_others();
    return PTL_OK;
  });
}

int PtlNIInit(ptl_interface_t iface, unsigned options, ptl_pid_t pid,
              const ptl_ni_limits_t* desired, ptl_ni_limits_t* actual, ptl_handle_ni_t* ni) {
  return portals_call(__func__, [&](Driver& driver) -> int {
    if (iface != PTL_IFACE_DEFAULT && iface != 0) return PTL_ARG_INVALID;
    if (pid == PTL_PID_ANY) pid = driver.usual_pid;
    Command command = make_command(Opcode::kNiInit, PTL_INVALID_HANDLE);
    command.ni_init = {options, pid, geteuid(), desired != nullptr ? *desired : ptl_ni_limits_t{}};
    const int status = driver.ask(command, ni);
    if (status == PTL_OK && actual != nullptr) *actual = driver.nis[star::ni_kind_of(*ni)]->limits;
    return status;
  });
}

int PtlNIFini(ptl_handle_ni_t ni) {
  return portals_call(__func__, [&](Driver& driver) { return driver.close_ni(ni); });
}

int PtlNIStatus(ptl_handle_ni_t ni, ptl_sr_index_t index, ptl_sr_value_t* value) {
  return ask_nic(__func__, indexed(Opcode::kNiStatus, ni, index), value);
}

int PtlNIHandle(ptl_handle_any_t handle, ptl_handle_ni_t* ni) {
  return ask_nic(__func__, make_command(Opcode::kNiHandle, handle), ni);
}

int PtlSetMap(ptl_handle_ni_t ni, ptl_size_t size, const ptl_process_t* map) {
  return ask_nic(__func__, with_map(Opcode::kSetMap, ni, map, size));
}

int PtlGetMap(ptl_handle_ni_t ni, ptl_size_t size, ptl_process_t* map, ptl_size_t* actual_size) {
  ptl_size_t unwanted = 0;
  return ask_nic(__func__, with_map(Opcode::kGetMap, ni, map, size),
                 actual_size != nullptr ? actual_size : &unwanted);
}

int PtlGetUid(ptl_handle_ni_t ni, ptl_uid_t* uid) {
  const int status = check_ni(__func__, uid != nullptr ? ni : PTL_INVALID_HANDLE);
  if (status == PTL_OK && uid != nullptr) *uid = geteuid();
  return status;
}

int PtlGetId(ptl_handle_ni_t ni, ptl_process_t* id) {
  return ask_nic(__func__, make_command(Opcode::kGetId, ni), id);
}

int PtlGetPhysId(ptl_handle_ni_t ni, ptl_process_t* id) {
  return ask_nic(__func__, make_command(Opcode::kGetPhysId, ni), id);
}

int PtlHandleIsEqual(ptl_handle_any_t a, ptl_handle_any_t b) { return a == b ? 1 : 0; }

int PtlPTAlloc(ptl_handle_ni_t ni, unsigned options, ptl_handle_eq_t eq, ptl_pt_index_t wanted,
               ptl_pt_index_t* pt) {
  Command command = make_command(Opcode::kPtAlloc, ni);
  command.pt_alloc = {options, eq, wanted};
  return ask_nic(__func__, command, pt);
}

int PtlPTFree(ptl_handle_ni_t ni, ptl_pt_index_t pt) {
  return ask_nic(__func__, indexed(Opcode::kPtFree, ni, pt));
}

int PtlPTDisable(ptl_handle_ni_t ni, ptl_pt_index_t pt) {
  return ask_nic(__func__, indexed(Opcode::kPtDisable, ni, pt));
}

int PtlPTEnable(ptl_handle_ni_t ni, ptl_pt_index_t pt) {
  return ask_nic(__func__, indexed(Opcode::kPtEnable, ni, pt));
}

// A bundle only allows operations to be held back, and these never are.
int PtlStartBundle(ptl_handle_ni_t ni) { return check_ni(__func__, ni); }
int PtlEndBundle(ptl_handle_ni_t ni) { return check_ni(__func__, ni); }
