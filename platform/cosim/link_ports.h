#pragma once

#include "platform/cosim/verilated_block.h"

namespace star {

/// The ports that channel_group and bundle_end have in common.
template <typename Module>
std::unique_ptr<VerilatedBlock<Module>> make_link_rtl(std::uint64_t seed) {
  auto block = std::make_unique<VerilatedBlock<Module>>(seed);
  block->ports = {STAR_PORT(clk_i),
                  STAR_PORT(rst_ni),
                  STAR_PORT(on_chip_i),
                  STAR_PORT(at_node_i),
                  STAR_PORT(flight_i),
                  STAR_PORT(depth_i),
                  STAR_PORT(replay_timeout_i),
                  STAR_PORT(ack_timeout_i),
                  STAR_PORT(error_window_i),
                  STAR_PORT(context_write_i),
                  STAR_PORT(context_i),
                  STAR_PORT(tx_valid_i),
                  STAR_PORT(tx_package_i),
                  STAR_PORT(tx_ready_o),
                  STAR_PORT(tx_down_o),
                  STAR_PORT(tx_credit_valid_o),
                  STAR_PORT(tx_credit_vc_o),
                  STAR_PORT(tx_credit_count_o),
                  STAR_PORT(tx_credit_settled_o),
                  STAR_PORT(rx_valid_o),
                  STAR_PORT(rx_package_o),
                  STAR_PORT(rx_down_o),
                  STAR_PORT(rx_credit_vc_i),
                  STAR_PORT(rx_credit_count_i),
                  STAR_PORT(rx_credit_empty_i),
                  STAR_PORT(fibers_o),
                  STAR_PORT(light_o),
                  STAR_PORT(fibers_i),
                  STAR_PORT(light_i),
                  STAR_PORT(er_o),
                  STAR_PORT(dest_er_o),
                  STAR_PORT(trained_o),
                  STAR_PORT(corrected_o),
                  STAR_PORT(uncorrectable_o)};
  return block;
}

}  // namespace star
