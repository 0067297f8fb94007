// List entries and match entries.

#include "platform/host/driver/driver.h"

using star::Command;
using star::Driver;
using star::make_command;
using star::Opcode;

namespace {

constexpr bool is_matching(const ptl_le_t* /*le*/) { return false; }
constexpr bool is_matching(const ptl_me_t* /*me*/) { return true; }

ptl_me_t as_match_entry(const ptl_me_t& me) { return me; }

ptl_me_t as_match_entry(const ptl_le_t& le) {
  return {le.start, le.length, le.ct_handle, le.uid, le.options, {}, 0, 0, 0};
}

template <typename Entry>
int submit(const char* name, Opcode opcode, ptl_handle_ni_t ni, ptl_pt_index_t pt,
           const Entry* entry, std::uint8_t list_or_search, void* user_ptr,
           ptl_handle_any_t* handle) {
  return star::portals_call(name, [&](Driver& driver) -> int {
    if (entry == nullptr || star::is_matching(star::ni_kind_of(ni)) != is_matching(entry)) {
      return PTL_ARG_INVALID;
    }
    Command command = make_command(opcode, ni);
    command.entry = {as_match_entry(*entry), user_ptr, pt, list_or_search};
    return opcode == Opcode::kAppend ? driver.ask(command, handle) : driver.ask(command);
  });
}

int unlink(const char* name, star::HandleKind kind, ptl_handle_any_t handle) {
  const bool right_kind = star::kind_of(handle) == kind;
  return star::ask_nic(name,
                       make_command(Opcode::kUnlink, right_kind ? handle : PTL_INVALID_HANDLE));
}

}  // namespace

int PtlLEAppend(ptl_handle_ni_t ni, ptl_pt_index_t pt, const ptl_le_t* le, ptl_list_t list,
                void* user_ptr, ptl_handle_le_t* handle) {
  return submit(__func__, Opcode::kAppend, ni, pt, le, list, user_ptr, handle);
}

int PtlMEAppend(ptl_handle_ni_t ni, ptl_pt_index_t pt, const ptl_me_t* me, ptl_list_t list,
                void* user_ptr, ptl_handle_me_t* handle) {
  return submit(__func__, Opcode::kAppend, ni, pt, me, list, user_ptr, handle);
}

int PtlLESearch(ptl_handle_ni_t ni, ptl_pt_index_t pt, const ptl_le_t* le, ptl_search_op_t op,
                void* user_ptr) {
  return submit(__func__, Opcode::kSearch, ni, pt, le, op, user_ptr, nullptr);
}

int PtlMESearch(ptl_handle_ni_t ni, ptl_pt_index_t pt, const ptl_me_t* me, ptl_search_op_t op,
                void* user_ptr) {
  return submit(__func__, Opcode::kSearch, ni, pt, me, op, user_ptr, nullptr);
}

int PtlLEUnlink(ptl_handle_le_t le) { return unlink(__func__, star::HandleKind::kLe, le); }

int PtlMEUnlink(ptl_handle_me_t me) { return unlink(__func__, star::HandleKind::kMe, me); }
