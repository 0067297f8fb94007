#pragma once

#include <string>
#include <vector>

#include "star/nic/nic_device.h"

#include "platform/riscv/core.h"
#include "platform/riscv/devices.h"
#include "platform/riscv/elf_image.h"
#include "platform/riscv/firmware_results.h"

namespace star::riscv {

/// A node with a core, and the bus between its parts. Only the core's instruction socket leads to
/// task memory, and the NIC's DMA reaches data memory alone.
class Board : public sc_core::sc_module {
 public:
  /// `command` becomes main's arguments. Throws std::invalid_argument if there is no room for it.
  /// The configuration and the image must outlive this.
  Board(const sc_core::sc_module_name& name, const Config& config, const ElfImage& image,
        const std::vector<std::string>& command, NicDevice& nic, Progress& progress);

  NodeId node() const { return node_; }
  Core::Status::State state() const { return core_.status().state; }

  /// What the core is doing, as in "waits in wfi for the NIC's interrupt, at pc...".
  std::string describe() const;

  CoreResults results() const;
  void log_calls(CallSink& sink) { core_.timeline = &sink; }
  Console& console() { return console_; }

 private:
  Core::Reset load(const std::vector<std::string>& command, const Config& config);
  void serve_core(tlm::tlm_generic_payload& access, sc_core::sc_time& delay);
  bool grant_core(tlm::tlm_generic_payload& access, tlm::tlm_dmi& region);
  void mark_doorbell(Time at);
  void serve_dma(tlm::tlm_generic_payload& access, sc_core::sc_time& delay);
  bool grant_dma(tlm::tlm_generic_payload& access, tlm::tlm_dmi& region);

  const NodeId node_;
  const ElfImage& image_;
  Progress& progress_;
  Memory task_memory_;
  Memory data_memory_;
  Timer timer_{"timer"};
  Console console_;
  Core core_;
  std::uint64_t refused_writes_ = 0;
  std::uint64_t refused_reads_ = 0;

  tlm_utils::simple_target_socket<Board> from_core_{"from_core"};
  tlm_utils::simple_target_socket<Board> from_nic_{"from_nic"};
  tlm_utils::simple_initiator_socket<Board> to_memory_{"to_memory"};
  tlm_utils::simple_initiator_socket<Board> to_timer_{"to_timer"};
  tlm_utils::simple_initiator_socket<Board> to_console_{"to_console"};
  tlm_utils::simple_initiator_socket<Board> to_nic_{"to_nic"};
};

}  // namespace star::riscv
