#include "Vbundle_switch.h"
#include "platform/cosim/verilated_block.h"

namespace star {

std::unique_ptr<RtlBlock> make_switch_rtl(std::uint64_t seed) {
  auto block = std::make_unique<VerilatedBlock<Vbundle_switch>>(seed);
  block->ports = {STAR_PORT(clk_i),
                  STAR_PORT(rst_ni),
                  STAR_PORT(vcs_i),
                  STAR_PORT(credits_i),
                  STAR_PORT(timeout_i),
                  STAR_PORT(table_write_i),
                  STAR_PORT(table_index_i),
                  STAR_PORT(table_enable_i),
                  STAR_PORT(table_first_i),
                  STAR_PORT(table_last_i),
                  STAR_PORT(table_port_i),
                  STAR_PORT(in_down_i),
                  STAR_PORT(in_valid_i),
                  STAR_PORT(in_package_i),
                  STAR_PORT(in_credit_vc_o),
                  STAR_PORT(in_credit_count_o),
                  STAR_PORT(in_credit_empty_o),
                  STAR_PORT(out_down_i),
                  STAR_PORT(out_ready_i),
                  STAR_PORT(out_valid_o),
                  STAR_PORT(out_package_o),
                  STAR_PORT(out_credit_valid_i),
                  STAR_PORT(out_credit_vc_i),
                  STAR_PORT(out_credit_count_i),
                  STAR_PORT(out_credit_settled_i),
                  STAR_PORT(orphan_count_o),
                  STAR_PORT(overrun_count_o),
                  STAR_PORT(bad_destination_count_o),
                  STAR_PORT(closed_packet_count_o),
                  STAR_PORT(dead_output_count_o)};
  return block;
}

}  // namespace star
