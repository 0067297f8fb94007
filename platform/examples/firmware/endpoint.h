#pragma once

// What the examples share: one portal that takes puts, and a way to send them.

#include <star_nic.h>

class Endpoint {
 public:
  /// Puts to this node land in `inbox`. Each makes an event. Nodes start together, and
  /// do this at the same speed, so the others can be sent to once it returns.
  void open(void* inbox, ptl_size_t size) {
    using star::Opcode, star::nic::command_for, star::nic::demand;
    star::Command init = command_for(Opcode::kNiInit);
    init.ni_init = {PTL_NI_NO_MATCHING | PTL_NI_LOGICAL, PTL_PID_ANY, 0, {}};
    const ptl_handle_ni_t ni = demand(init);
    const ptl_handle_eq_t eq = events.open(ni);

    star::Command portal = command_for(Opcode::kPtAlloc, ni);
    portal.pt_alloc = {0, eq, kPortal};
    demand(portal);

    star::Command append = command_for(Opcode::kAppend, ni);
    const unsigned options = PTL_LE_OP_PUT | PTL_LE_EVENT_LINK_DISABLE;
    append.entry = {{inbox, size, PTL_CT_NONE, PTL_UID_ANY, options, {}, 0, 0, 0},
                    nullptr,
                    kPortal,
                    PTL_PRIORITY_LIST};
    demand(append);

    star::Command bind = command_for(Opcode::kMdBind, ni);
    bind.md = {nullptr, PTL_SIZE_MAX, PTL_MD_EVENT_SEND_DISABLE, eq, PTL_CT_NONE};
    put_ = command_for(Opcode::kPut, demand(bind));
    put_.transfer.pt = kPortal;
  }

  /// The NIC reads `data` later, so it must stay as it is until the target has it.
  void put(unsigned node, const void* data, ptl_size_t length, ptl_ack_req_t ack = PTL_NO_ACK_REQ) {
    put_.transfer.target.rank = node;
    put_.transfer.local_offset = star::address_of(data);
    put_.transfer.length = length;
    put_.transfer.ack_req = ack;
    star::nic::post(put_);
  }

  ptl_event_t poll() {
    ptl_event_t event;
    while (events.take(&event) == PTL_EQ_EMPTY) {
    }
    return event;
  }

  star::nic::EventQueue<16> events;

 private:
  static constexpr ptl_pt_index_t kPortal = 0;

  star::Command put_;
};

/// The first argument as a number, if there is one.
inline std::uint64_t number_or(int argc, char** argv, std::uint64_t otherwise) {
  if (argc < 2) return otherwise;
  std::uint64_t number = 0;
  for (const char* digit = argv[1]; *digit != 0; ++digit) {
    if (*digit < '0' || *digit > '9') {
      star_printf("expected a number, found '%s'\n", argv[1]);
      star_exit(2);
    }
    number = 10 * number + (*digit - '0');
  }
  return number;
}
