#pragma once

#include <cstdint>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "star/fabric/packet_port.h"
#include "star/nic/nic.h"

namespace star {

/// On each DMA transaction for a process other than the first: whose address space it is in.
struct ProcessExtension : tlm::tlm_extension<ProcessExtension> {
  tlm::tlm_extension_base* clone() const override { return new ProcessExtension(*this); }
  void copy_from(const tlm::tlm_extension_base& other) override {
    slot = static_cast<const ProcessExtension&>(other).slot;
  }

  unsigned slot = 0;
};

/// The Portals NIC as a TLM-2.0 device. command.h has its registers and commands.
class NicModule : public sc_core::sc_module, private HostMemory {
 public:
  /// Blocking, non-blocking and debug transport. Debug transport rings no doorbell.
  tlm_utils::simple_target_socket<NicModule> registers{"registers"};

  /// Blocking transport at host addresses, or DMI where it is offered. An error response gives
  /// PTL_NI_SEGV.
  tlm_utils::simple_initiator_socket<NicModule> dma{"dma"};

  /// Uses VCs 0 and 1 of the data channels.
  PacketPort network{"network"};

  /// High while any process has its interrupt both enabled and pending. Bind an input to it.
  sc_core::sc_signal<bool> interrupt{"interrupt"};

  /// Throws std::invalid_argument for a bad setting.
  NicModule(const sc_core::sc_module_name& name, const NicConfig& config, const NicPlace& place);

  const Nic& nic() const { return nic_; }

 private:
  SC_HAS_PROCESS(NicModule);

  /// The registers of one process, and what DMI has been granted in its address space.
  struct Page {
    Command window;
    std::uint64_t interrupt_enable = 0;
    std::uint64_t interrupt_pending = 0;
    std::vector<tlm::tlm_dmi> direct;
  };

  void run();
  void drive_interrupt();
  void schedule();
  void send_packet(Packet packet, PacketDone done);
  void b_transport(tlm::tlm_generic_payload& access, sc_core::sc_time& delay);
  unsigned transport_dbg(tlm::tlm_generic_payload& access);
  tlm::tlm_response_status access_storage(tlm::tlm_generic_payload& access);

  Access read(unsigned process, Address address, void* data, std::size_t length) override;
  Access write(unsigned process, Address address, const void* data, std::size_t length,
               Time ahead) override;
  void notified(unsigned process) override;
  Access transfer(unsigned process, tlm::tlm_command command, Address address, void* data,
                  std::size_t length, Time ahead);

  void invalidate_dmi(sc_dt::uint64 first, sc_dt::uint64 last);

  Nic nic_;
  std::vector<Page> pages_;
  tlm::tlm_generic_payload dma_payload_;
  sc_core::sc_event interrupt_changed_;
  sc_core::sc_event wake_;
  sc_core::sc_event alarm_;
  Time wake_due_ = kNever;  ///< What each is set to.
  Time alarm_due_ = kNever;
};

}  // namespace star
