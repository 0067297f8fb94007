#pragma once

// A node's memories and small devices. Each takes the addresses of star_board.h as they are.

#include <cstdint>
#include <functional>
#include <string>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_target_socket.h>

#include "star/nic/command.h"

#include "platform/riscv/pages.h"

namespace star::riscv {

/// It takes no time, and gives DMI.
class Memory : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Memory> socket{"socket"};

  /// Nothing can write through the socket of one that is not `writable`.
  Memory(const sc_core::sc_module_name& name, Address start, std::size_t size, bool writable);

  bool holds(Address address, std::size_t length) const {
    return fits_within(address - start_, length, size_);
  }

  /// Before the simulation starts. It must hold them.
  void load(Address address, const void* bytes, std::size_t length);

 private:
  void b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& access);
  bool get_direct_mem_ptr(tlm::tlm_generic_payload& access, tlm::tlm_dmi& region);

  const Address start_;
  const std::size_t size_;
  const bool writable_;
  Pages<std::uint8_t> bytes_;
};

/// Its interrupt is high while the time is at or past the compare register.
class Timer : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Timer> socket{"socket"};
  sc_core::sc_signal<bool> interrupt{"interrupt"};

  explicit Timer(const sc_core::sc_module_name& name);

 private:
  SC_HAS_PROCESS(Timer);

  void b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& delay);
  void drive_interrupt();

  std::uint64_t compare_ = UINT64_MAX;
  sc_core::sc_event due_;
};

/// Output, the exit register and the number of nodes. It prints whole lines, so that those of
/// different nodes do not mix.
class Console : public sc_core::sc_module {
 public:
  tlm_utils::simple_target_socket<Console> socket{"socket"};
  std::string tag;  ///< Goes before each line.

  Console(const sc_core::sc_module_name& name, unsigned nodes, std::function<void(int)> on_exit);

  /// Prints a line that was not ended.
  void flush();

 private:
  void b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& delay);

  const unsigned nodes_;
  const std::function<void(int)> on_exit_;
  std::string line_;
};

}  // namespace star::riscv
