#include "platform/host/driver/waiting.h"

using star::ask_nic;
using star::Command;
using star::Driver;
using star::make_command;
using star::Opcode;
using star::portals_call;
using star::Wait;

namespace {

Command update(Opcode opcode, ptl_handle_ct_t ct, const ptl_ct_event_t& count) {
  Command command = make_command(opcode, ct);
  command.count = count;
  return command;
}

int update_when(const char* name, const Command& command, ptl_handle_ct_t trigger,
                ptl_size_t threshold) {
  return portals_call(name,
                      [&](Driver& driver) { return driver.ask_when(trigger, threshold, command); });
}

int poll(const char* name, const ptl_handle_ct_t* cts, const ptl_size_t* tests, unsigned size,
         ptl_time_t timeout, ptl_ct_event_t* event, unsigned* which) {
  return portals_call(name, [&](Driver& driver) -> int {
    if (tests == nullptr) return PTL_ARG_INVALID;
    const auto look = [&]() -> int {
      for (unsigned index = 0; index < size; ++index) {
        const ptl_ct_event_t value = *driver.counters.at(cts[index]).value;
        if (value.success < tests[index] && value.failure == 0) continue;
        if (event != nullptr) *event = value;
        if (which != nullptr) *which = index;
        return PTL_OK;
      }
      return PTL_CT_NONE_REACHED;
    };
    const auto watches = [&] {
      const ptl_ct_event_t* first = driver.counters.at(cts[0]).value;
      return Wait::Watches{
          {{star::address_of(&first->success), tests[0]}, {star::address_of(&first->failure), 1}}};
    };
    return star::look_until(driver, driver.counters, {Wait::Reason::kCount, cts, size, timeout},
                            PTL_CT_NONE_REACHED, look, watches);
  });
}

}  // namespace

int PtlCTAlloc(ptl_handle_ni_t ni, ptl_handle_ct_t* ct) {
  return portals_call(__func__, [&](Driver& driver) {
    void* value = Driver::allocate(sizeof(ptl_ct_event_t));
    const int status = driver.lend(Opcode::kCtAlloc, ni, value, 1, ct);
    if (status == PTL_OK) driver.counters[*ct] = {static_cast<ptl_ct_event_t*>(value)};
    return status;
  });
}

int PtlCTFree(ptl_handle_ct_t ct) {
  return portals_call(__func__, [&](Driver& driver) {
    const int status = driver.ask(make_command(Opcode::kCtFree, ct));
    if (status == PTL_OK) driver.release(ct, driver.counters.extract(ct).mapped().value);
    return status;
  });
}

int PtlCTCancelTriggered(ptl_handle_ct_t ct) {
  return ask_nic(__func__, make_command(Opcode::kCtCancel, ct));
}

/// Reading the same value as last time is a poll that found nothing.
int PtlCTGet(ptl_handle_ct_t ct, ptl_ct_event_t* event) {
  return portals_call(__func__, [&](Driver& driver) -> int {
    if (event == nullptr) return PTL_ARG_INVALID;
    const auto look = [&]() -> int {
      Driver::Counter& counter = driver.counters.at(ct);
      const bool changed = counter.value->success != counter.last_read.success ||
                           counter.value->failure != counter.last_read.failure;
      *event = counter.last_read = *counter.value;
      return changed ? PTL_OK : PTL_CT_NONE_REACHED;
    };
    const int status =
        star::look_until(driver, driver.counters, {Wait::Reason::kCount, &ct, 1, std::nullopt},
                         PTL_CT_NONE_REACHED, look, [] { return Wait::Watches{}; });
    return status == PTL_CT_NONE_REACHED ? PTL_OK : status;
  });
}

int PtlCTWait(ptl_handle_ct_t ct, ptl_size_t test, ptl_ct_event_t* event) {
  return poll(__func__, &ct, &test, 1, PTL_TIME_FOREVER, event, nullptr);
}

int PtlCTPoll(const ptl_handle_ct_t* cts, const ptl_size_t* tests, unsigned size,
              ptl_time_t timeout, ptl_ct_event_t* event, unsigned* which) {
  return poll(__func__, cts, tests, size, timeout, event, which);
}

int PtlCTSet(ptl_handle_ct_t ct, ptl_ct_event_t value) {
  return ask_nic(__func__, update(Opcode::kCtSet, ct, value));
}

int PtlCTInc(ptl_handle_ct_t ct, ptl_ct_event_t increment) {
  return ask_nic(__func__, update(Opcode::kCtInc, ct, increment));
}

int PtlTriggeredCTSet(ptl_handle_ct_t ct, ptl_ct_event_t value, ptl_handle_ct_t trigger,
                      ptl_size_t threshold) {
  return update_when(__func__, update(Opcode::kCtSet, ct, value), trigger, threshold);
}

int PtlTriggeredCTInc(ptl_handle_ct_t ct, ptl_ct_event_t increment, ptl_handle_ct_t trigger,
                      ptl_size_t threshold) {
  return update_when(__func__, update(Opcode::kCtInc, ct, increment), trigger, threshold);
}
