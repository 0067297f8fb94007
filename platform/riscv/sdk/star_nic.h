#pragma once

// The NIC, for firmware in C++. The commands are those that libportals writes.

#include "star/nic/event_ring.h"

#include "star_firmware.h"

namespace star::nic {

inline volatile std::uint64_t& reg(Address offset) { return STAR_REGISTER(STAR_NIC + offset); }

inline Command command_for(Opcode opcode, ptl_handle_any_t handle = PTL_INVALID_HANDLE) {
  return {opcode, handle, 0, PTL_CT_NONE, 0, {}};
}

/// Waits only if the command queue is full. The NIC drops a bad command that asks for no reply.
inline void post(const Command& command) {
  using Word [[gnu::may_alias]] = std::uint64_t;
  const Word* words = reinterpret_cast<const Word*>(&command);
  star_fence();
#pragma GCC unroll 64
  for (std::size_t i = 0; i < sizeof(command) / sizeof(Word); ++i) {
    reg(nic_register::kCommand + i * sizeof(Word)) = words[i];
  }
  reg(nic_register::kDoorbell) = 1;
}

/// Posts a command, and polls for its reply.
inline Reply ask(Command command) {
  Reply reply{};
  command.reply = address_of(&reply);
  post(command);
  while (reply.done == 0) star_fence();
  return reply;
}

/// As ask(), but gives the reply's value, and ends the firmware if the NIC refuses.
inline std::uint64_t demand(const Command& command) {
  const Reply reply = ask(command);
  if (reply.status == PTL_OK) return reply.value;
  star_printf("the NIC refused a command with opcode %u: status %d\n",
              static_cast<unsigned>(command.opcode), reply.status);
  star_exit(1);
}

/// From now on, each event, count or reply makes star_on_nic() due.
inline void enable_interrupt() {
  reg(nic_register::kInterruptEnable) = 1;
  star_enable_interrupt(STAR_NIC_INTERRUPT);
}

/// A handler does this before it looks for news, so that none goes unseen.
inline void clear_interrupt() {
  reg(nic_register::kInterruptPending) = 1;
  star_fence();
}

/// An event queue with room for `Count` events. It must stay where it is once it is open.
template <ptl_size_t Count>
class EventQueue {
 public:
  ptl_handle_eq_t open(ptl_handle_ni_t ni) {
    reader_ = {&ring_, slots_.size()};
    Command command = command_for(Opcode::kEqAlloc, ni);
    command.array = {address_of(&ring_), slots_.size()};
    return demand(command);
  }

  /// Gives PTL_OK or PTL_EQ_DROPPED with an event, or PTL_EQ_EMPTY.
  int take(ptl_event_t* event) {
    star_fence();
    return reader_.take(event);
  }

 private:
  EventReader reader_{};
  EventRing ring_{};
  std::array<ptl_event_t, EventRing::slots_for(Count)> slots_;
};

}  // namespace star::nic
