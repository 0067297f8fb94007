#pragma once

#include <memory>
#include <vector>

#include <tlm_utils/multi_passthrough_initiator_socket.h>
#include <tlm_utils/multi_passthrough_target_socket.h>

#include "star/nic/nic_device.h"

#include "platform/host/rank.h"

namespace star {

/// The ranks that share a NIC. Each rank sees its own page of the NIC's registers, and DMA
/// goes to the rank whose address space it names.
class Node : public sc_core::sc_module {
 public:
  std::vector<std::unique_ptr<Rank>> ranks;

  Node(const sc_core::sc_module_name& name, NicDevice& nic, Job& job);

 private:
  void reach_registers(int slot, tlm::tlm_generic_payload& access, sc_core::sc_time& delay);
  void reach_memory(tlm::tlm_generic_payload& access, sc_core::sc_time& delay);

  tlm_utils::multi_passthrough_target_socket<Node> from_ranks_{"from_ranks"};
  tlm_utils::simple_initiator_socket<Node> to_nic_{"to_nic"};
  tlm_utils::simple_target_socket<Node> from_nic_{"from_nic"};
  tlm_utils::multi_passthrough_initiator_socket<Node> to_ranks_{"to_ranks"};
};

}  // namespace star
