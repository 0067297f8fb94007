#pragma once

#include <cstdint>
#include <vector>

#include <systemc>
#include <tlm>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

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

/// What runs one or more NicDevices, and carries their packets.
class NicCarrier {
 public:
  virtual ~NicCarrier() = default;

  /// A host has added to the agenda.
  virtual void schedule() = 0;

  /// `done` is to be called at the agenda's time, by the process that runs it.
  virtual void send(NodeId from, Packet packet, PacketDone done) = 0;

  Agenda agenda;  ///< It may be ahead of SystemC's time, if no other process is due before.
  bool reached_host = false;  ///< Set by each act that may have made another process due.
};

/// The Portals NIC as its host sees it: a TLM-2.0 device. command.h has its registers and commands.
/// A NicModule or a NetworkModule makes it run.
class NicDevice : public sc_core::sc_module, private HostMemory {
 public:
  /// Blocking, non-blocking and debug transport. Debug transport rings no doorbell. A ring waits
  /// while the command queue is full.
  tlm_utils::simple_target_socket<NicDevice> registers{"registers"};

  /// Blocking transport at host addresses, or DMI where it is offered. An error response gives
  /// PTL_NI_SEGV.
  tlm_utils::simple_initiator_socket<NicDevice> dma{"dma"};

  /// High while any process has its interrupt both enabled and pending. Bind an input to it.
  sc_core::sc_signal<bool> interrupt{"interrupt"};

  /// Throws std::invalid_argument for a bad setting.
  NicDevice(const sc_core::sc_module_name& name, const NicConfig& config, const NicPlace& place,
            NicCarrier& carrier);

  Nic& nic() { return nic_; }
  const Nic& nic() const { return nic_; }

 private:
  SC_HAS_PROCESS(NicDevice);

  /// The registers of one process, and what DMI has been granted in its address space.
  struct Page {
    Command window;
    std::uint64_t interrupt_enable = 0;
    std::uint64_t interrupt_pending = 0;
    std::vector<tlm::tlm_dmi> direct;
  };

  void drive_interrupt();
  void notify(sc_core::sc_event& event);
  void ring(unsigned slot, sc_core::sc_time& delay);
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

  NicCarrier& carrier_;
  Nic nic_;
  std::vector<Page> pages_;
  tlm::tlm_generic_payload dma_payload_;
  sc_core::sc_event interrupt_changed_;
  sc_core::sc_event has_room_;
};

}  // namespace star
