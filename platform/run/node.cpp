#include "platform/run/node.h"

#include <algorithm>

#include <fmt/core.h>

namespace star {

Node::Node(const sc_core::sc_module_name& name, NicDevice& nic, Job& job) : sc_module(name) {
  from_ranks_.register_b_transport(this, &Node::reach_registers);
  from_nic_.register_b_transport(this, &Node::reach_memory);
  to_nic_.bind(nic.registers);
  nic.dma.bind(from_nic_);
  const NicPlace& place = nic.nic().place();
  const unsigned first = place.node * place.processes;
  for (unsigned number = first; number < std::min(first + place.processes, job.ranks); ++number) {
    Rank& rank = *ranks.emplace_back(
        std::make_unique<Rank>(fmt::format("rank{}", number).c_str(), job, number));
    rank.nic_registers.bind(from_ranks_);
    to_ranks_.bind(rank.memory);
  }
}

void Node::reach_registers(int slot, tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  access.set_address(access.get_address() + slot * nic_register::kPage);
  to_nic_->b_transport(access, delay);
}

void Node::reach_memory(tlm::tlm_generic_payload& access, sc_core::sc_time& delay) {
  const auto* owner = access.get_extension<ProcessExtension>();
  to_ranks_[owner == nullptr ? 0 : static_cast<int>(owner->slot)]->b_transport(access, delay);
}

}  // namespace star
