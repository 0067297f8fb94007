#include "star/trace/nic_names.h"

#include "star/trace/state_names.h"

namespace star {

const StateNames& opcode_names() {
  static const StateNames kNames = {
      "idle",         "ni_init",     "ni_fini",  "ni_handle", "ni_status", "set_map",    "get_map",
      "get_id",       "get_phys_id", "pt_alloc", "pt_free",   "pt_enable", "pt_disable", "md_bind",
      "md_release",   "append",      "search",   "unlink",    "eq_alloc",  "eq_free",    "ct_alloc",
      "ct_free",      "ct_cancel",   "ct_set",   "ct_inc",    "put",       "get",        "atomic",
      "fetch_atomic", "swap",        "invalid",  "triggered"};
  return kNames;
}

const StateNames& crossing_names() {
  static const StateNames kNames = {"idle", "command", "read", "write", "notice"};
  return kNames;
}

const StateNames& atomic_operation_names() {
  static const StateNames kNames = {"idle",     "min",      "max",      "sum",      "prod",
                                    "lor",      "land",     "bor",      "band",     "lxor",
                                    "bxor",     "swap",     "cswap",    "cswap_ne", "cswap_le",
                                    "cswap_lt", "cswap_ge", "cswap_gt", "mswap",    "diff"};
  return kNames;
}

const StateNames& event_names() {
  static const StateNames kNames = {"none",
                                    "get",
                                    "get_overflow",
                                    "put",
                                    "put_overflow",
                                    "atomic",
                                    "atomic_overflow",
                                    "fetch_atomic",
                                    "fetch_atomic_overflow",
                                    "reply",
                                    "send",
                                    "ack",
                                    "pt_disabled",
                                    "link",
                                    "auto_unlink",
                                    "auto_free",
                                    "search"};
  return kNames;
}

const StateNames& packet_kind_names() {
  static const StateNames kNames = {"none",    "put",      "get",    "atomic", "fetch_atomic",
                                    "ack",     "reply",    "pull",   "data",   "nic_probe",
                                    "nic_ack", "nic_nack", "bad_crc"};
  return kNames;
}

const StateNames& failure_names() {
  static const StateNames kNames = {
      "ok",           "undeliverable", "dropped", "pt_disabled", "perm_violation",
      "op_violation", "no_match",      "segv"};
  return kNames;
}

unsigned opcode_state(const Command* command) {
  const unsigned invalid = after_rest(Opcode::kSwap) + 1;
  if (command == nullptr) return invalid + 1;
  return command->opcode > Opcode::kSwap ? invalid : after_rest(command->opcode);
}

unsigned packet_kind(const std::optional<Frame>& frame) {
  if (!frame) return packet_kind_names().size() - 1;
  return frame->header ? after_rest(frame->header->operation)
                       : after_rest(Operation::kPull) + after_rest(frame->kind);
}

}  // namespace star
